from sqlmodel import select

from cards.kinds.approval import Approval
from hub.asks import lifecycle, redrawing
from hub.jobs import JobName, queue
from hub.store.database import Database
from hub.store.tables import Agent, Post, Task
from hub.team import agents, people
from hub.team.service import Team


async def test_a_great_many_cards_follow_their_agent_a_few_at_a_time(hub):
    database, done = hub[Database], set()
    queue.make_tables(database)
    with database.writing() as tx:
        agent = agents.add(tx, "busy", people.add(tx, "Pat"), [])
        task = tx.insert(Task(created_at=tx.now, agent_id=agent.id, key="t", title="t"))
    raised = []
    for count in (55, 15):  # those of one transaction have the same time
        with database.writing() as tx:
            own = tx.get_one(Task, task.id)
            raised += (lifecycle.raise_ask(tx, own, Approval(title="Go?")) for _ in range(count))

    def queued():
        with database.reading() as tx:
            return sorted(tx.exec(select(Post.ask_id, Post.undrawn)))

    with database.writing() as tx:
        hub[Team].change_agent(tx, tx.get_one(Agent, agent.id), channels=["slack:C0123456789"])
    assert len(queued()) == 50

    while due := {*queue.unfinished(database)} - done:
        [job] = due
        assert job.name == JobName.REDRAW_AGENT
        await redrawing.redraw_job(database, job.subject)
        done.add(job)
    assert (len(done), queued()) == (3, sorted((ask.id, 1) for ask in raised))
