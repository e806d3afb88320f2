"""Wire up asks: the cards that need no other feature, their timers, and their redrawing."""

from functools import partial

from cards.kinds.question import Question
from cards.kinds.questionnaire import Questionnaire
from hub.asks import redrawing, reminders, threads
from hub.asks.addresses import Addresses
from hub.asks.delivery import congestion, retries
from hub.asks.delivery.steps import fingerprint
from hub.asks.held_answers import HeldAnswers
from hub.asks.interactions import InteractionHandler
from hub.asks.lifecycle import Settler
from hub.asks.notes import AgentNotes
from hub.asks.presenter import CardPresenter
from hub.asks.report import Reports
from hub.asks.routing import reassignment, shortfalls
from hub.asks.routing.shortfalls import tell_admins
from hub.asks.stops import Stops
from hub.container import Container
from hub.features import Feature, Features
from hub.jobs import JobName
from hub.secret_stores.stores import SecretStores
from hub.settings import Settings
from hub.store.database import Database
from hub.store.liveness import Liveness
from hub.team.in_flight import InFlight
from hub.team.service import Team
from hub.vault.vault import Vault


def install(container: Container) -> Feature:
    database, features, addresses = container[Database], container[Features], container[Addresses]
    settler = container.add(Settler(database, features))
    presenter = container.add(
        CardPresenter(container[Settings], addresses, container[SecretStores])
    )
    reports = container.add(Reports(database, settler, addresses))
    held_answers = HeldAnswers(database, container[Vault])
    container.add(InteractionHandler(database, settler, presenter, features, held_answers))
    stops = container.add(Stops(settler, features))
    container.add(AgentNotes())
    in_flight = container.add(InFlight(database))
    return Feature(
        kinds={Question: None, Questionnaire: None},
        jobs={
            JobName.DRAW_THREAD: partial(threads.schedule_job, database),
            JobName.REDRAW_AGENT: partial(redrawing.redraw_job, database),
            JobName.WIND_DOWN: partial(stops.wind_down_job, database),
            JobName.EXPIRE_ASK: settler.expiry_job,
            JobName.REMIND: partial(reminders.nudge_job, database),
            JobName.ERASE_HELD_ANSWER: held_answers.erase_job,
            JobName.END_ABSENCE: partial(container[Team].end_absence_job, database),
        },
        dependents=[shortfalls.dependents, reassignment.dependents],
        on_any_settled=[reports.send_to_webhook],
        on_person_changed=[redrawing.redraw_cards_of],
        on_agent_changed=[redrawing.redraw_agent],
        on_team_changed=[tell_admins],
        on_agent_removed=[stops.close_tasks_of],
        on_start=[retries.retry_failed, tell_admins],
        background=[
            in_flight.watch,
            partial(congestion.keep_watching, database, container[Liveness]),
            partial(retries.keep_probing, database, container[Liveness]),
            partial(
                retries.redraw_old_roots,
                database,
                lambda tx, task: fingerprint(presenter.root(tx, task)),
            ),
        ],
    )
