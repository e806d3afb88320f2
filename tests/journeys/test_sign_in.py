import pytest
from playwright.async_api import expect
from sqlmodel import select

from hub.settings import OAuthClient
from hub.store.tables import Person, Secret
from hub.team import people
from hub.team.issuers import Issuer
from tests.harness.consent import decide, link_in, plain_browser


async def sign_in(scene, account, then="/"):
    """Where it leads, and whether there is a session afterwards."""
    async with plain_browser() as browser:
        leaving = await browser.get(f"{scene.hub.url}/signin/with/google", params={"then": then})
        back = await browser.get(await decide(browser, leaving, account))
        return back.headers.get("location"), (await browser.get(scene.hub.url)).is_success


async def test_signing_in_asks_for_identity_alone_and_keeps_no_token(scene):
    def secrets_kept():
        with scene.hub.database.reading() as tx:
            return len(tx.exec(select(Secret.id)).all())

    account, before = scene.authorization.account(), secrets_kept()
    assert await sign_in(scene, account) == (None, False)
    assert scene.hub.audited(event="sign_in.refused", email=account.email, reason="unknown_person")
    scene.person(email=account.email.upper())
    assert await sign_in(scene, account, "/tools") == ("/tools", True)
    assert await sign_in(scene, account, "//other.example") == ("/", True)
    asked = account.grants[-1].asked
    assert (asked["scope"], secrets_kept()) == ("openid email", before)
    assert not asked.keys() & {"access_type", "include_granted_scopes"}


@pytest.mark.parametrize(
    "claims",
    [
        {"email_verified": False},
        {"email_verified": "false"},
        {"aud": "another-client"},
        {"iss": "https://other.example"},
        {"nonce": "another"},
        {"exp": 1},
        {"forged": True},
    ],
    ids=str,
)
async def test_a_token_that_does_not_prove_the_email_admits_nobody(scene, claims):
    account = scene.authorization.account(claims=claims)
    scene.person(email=account.email)
    before = len(scene.hub.audited(event="sign_in.refused", email=None))
    assert await sign_in(scene, account) == (None, False)
    assert len(scene.hub.audited(event="sign_in.refused", email=None)) == before + 1


async def test_the_command_lists_what_waits_and_gives_a_private_link(scene, agent, chat):
    asks = [await agent.ask(title=f"<!channel> *Deploy* {n} " + "x" * 3000) for n in range(6)]
    reply = await chat.command(agent.person)
    assert ("6 cards wait" in reply, [ask in reply for ask in asks[:4]]) == (True, [True] * 4)
    async with plain_browser() as browser:
        assert [(await browser.post(link_in(reply))).status_code for _ in range(2)] == [303, 404]

    scene.person(admin=True)
    stranger = scene.stranger()
    reply = await chat.command(stranger)
    assert ("ask approver-" in reply, stranger.ids[chat.name] in reply) == (True, True)
    assert "/signin/" not in reply


async def test_a_slack_guest_with_a_members_id_gets_no_link(scene, agent):
    assert "does not know you" in await scene.slack.command(agent.person, team="T2")


async def test_a_short_code_links_the_other_chat_account(scene, agent, inbox, chat):
    person, ask = agent.person, await agent.ask()
    with scene.hub.database.writing() as tx:
        people.change(tx, tx.get(Person, person.id), chat={chat.name: ""})
    page = await inbox.page(person)
    await page.goto(f"{scene.hub.url}/accounts")
    await page.get_by_role("button", name="Link a chat account").click()
    await expect(page.locator("#link-code")).to_be_visible()
    code = (await page.locator("#link-code").inner_text()).split()[-1]

    assert "wrong or has expired" in await chat.command(person, "link AAAA-AAAA")
    assert "already linked" in await chat.command(scene.person(), f"link {code}")
    assert "Linked" in await chat.command(person, f"link  {code.lower()} ")
    assert "wrong or has expired" in await chat.command(scene.stranger(), f"link {code}")
    await chat.press(person, ask, "Approve")
    assert (await agent.answer(ask))["status"] == "approved"


async def test_the_address_of_an_issuers_configuration_names_the_issuer(scene):
    copied = f"{scene.authorization.url}/.well-known/openid-configuration"
    issuer = Issuer(copied, OAuthClient(client_id="a", client_secret="b"), scene.hub.url)
    url = await issuer.sign_in_url("state", "v" * 43, "nonce", choose_account=False)
    assert url.startswith(f"{scene.authorization.url}/authorize?")
