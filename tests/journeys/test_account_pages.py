"""The Accounts page and the admins' pages, in Chromium."""

import re

import pytest
from playwright.async_api import expect

from tests.harness.consent import plain_browser
from tests.harness.scene import Caller

pytestmark = pytest.mark.slow


async def test_a_key_is_added_shared_replaced_and_its_approvals_withdrawn(scene, agent, inbox):
    run, page = await agent.start_run(), await inbox.page(agent.person)
    ask, keys = await run.card_for("acme"), [scene.vendor.new_key() for _ in range(2)]

    async def enter(key):
        await page.get_by_label("API key").fill(key)
        await page.get_by_role("button", name="Connect", exact=True).click()

    await page.get_by_role("link", name="Accounts").click()
    await page.get_by_label("Service").select_option("acme")
    await page.get_by_role("button", name="Add a key").click()
    await enter("wrong")
    await expect(page.get_by_role("alert")).to_contain_text("refused it")
    await enter(keys[0])
    await scene.slack.press(agent.person, ask, "Allow this agent to use it")
    run.connection = (await run.answer(ask))["answer"]["connection_id"]
    write = (await run.proxy("POST", "/orders")).json()["ask_id"]
    await scene.slack.press(agent.person, write, "Approve for this task")

    await page.get_by_role("link", name="Replace the key").click()
    stranger = await inbox.page(scene.person())
    assert (await stranger.goto(page.url)).status == 404
    await enter(keys[1])
    card = page.get_by_role("article", name="Acme")
    await expect(card).to_contain_text("POST /v1/orders, with any fields")
    assert "Marker" not in await page.content()
    assert (await run.proxy("POST", "/orders")).status_code == 200
    assert scene.vendor.calls_with(keys[1])

    await card.get_by_role("button", name="Withdraw").click()
    await expect(card).not_to_contain_text("POST /v1/orders")
    assert (await run.proxy("POST", "/orders")).status_code == 428
    await card.get_by_role("button", name="End its use").click()
    await expect(card).not_to_contain_text(agent.name)
    assert (await run.proxy("GET", "/orders")).status_code == 404


async def test_a_service_is_connected_and_reconnected_with_no_card(scene, inbox):
    page, account = await inbox.page(scene.person()), scene.authorization.account()
    await page.get_by_role("link", name="Accounts").click()
    for button in ("Connect Gmail", "Reconnect"):
        await page.get_by_role("button", name=button).click()
        await page.get_by_label("Email").fill(account.email)
        await page.get_by_role("button", name="Allow").click()
        await expect(page.get_by_role("article", name="Gmail")).to_have_count(1)
    assert len(account.grants) == 2


async def test_an_admin_manages_people_and_agents_with_no_shell(scene, inbox):
    admin, new = scene.person(admin=True), scene.stranger()
    page = await inbox.page(admin)
    await page.get_by_role("link", name="People").click()
    adding = page.get_by_role("region", name="Add a person")
    await adding.get_by_label("Name").fill(new.name)
    await adding.get_by_label("Slack member ID").fill(new.ids["slack"])
    await adding.get_by_role("button").click()
    await expect(page.get_by_role("article", name=new.name, exact=True)).to_be_visible()

    await page.get_by_role("link", name="Agents").click()
    await page.get_by_label("Name").fill(f"bot-of-{new.name}")
    await page.get_by_label("Responsible person").select_option(new.name)
    await page.get_by_label("Slack channel ID").fill(scene.slack.new_channel())
    await page.get_by_role("button", name="Add").click()
    agent = Caller(scene.hub, await page.locator("pre").inner_text(), "", new, {})
    ask = await agent.ask()
    await scene.slack.press(new, ask, "Approve")
    assert (await agent.answer(ask))["answered_by"] == [new.name]

    await page.get_by_role("link", name="Done").click()
    await page.get_by_text("Remove", exact=True).click()
    await page.get_by_role("button", name="Yes, remove").click()
    await page.get_by_role("link", name="Audit").click()
    assert (await agent.post("/v1/runs")).status_code == 401
    await page.get_by_label("Words to find").fill(f"AGENT.removed bot-of-{new.name}")
    await page.get_by_role("button", name="Find").click()
    await expect(page.locator(".note")).to_have_count(1)
    await expect(page.locator(".note")).to_contain_text(f"{admin.name} removed the agent")
    await page.get_by_role("button", name="Verify the chain").click()
    await expect(page.locator("h1")).to_have_text("The log is whole")


async def test_only_an_admin_reaches_those_pages_and_only_with_the_forms_token(scene, agent):
    async def signed_in(browser, person):
        await browser.post(scene.sign_in_url(person))
        page = (await browser.get(f"{scene.hub.url}/agents")).text
        return page, {"csrf": re.search(r'name="csrf" value="(\w+)"', page)[1], "name": "x"}

    async with plain_browser() as browser:
        page, form = await signed_in(browser, agent.person)
        own = re.search(r"/agents/[\w-]+", page)[0]
        paths = [
            "/people",
            f"/people/{agent.person.id}",
            f"/people/{agent.person.id}/link",
            "/agents",
        ]
        paths += [
            own + end for end in ("", "/token", "/webhook", "/definition", "/undefine", "/remove")
        ]
        refused = [await browser.post(scene.hub.url + path, data=form) for path in paths]
        refused += [await browser.get(scene.hub.url + path) for path in ("/people", "/audit")]
        assert {response.status_code for response in refused} == {403}

        _, form = await signed_in(browser, scene.person())
        for end in ("/run", "/skips"):
            assert (await browser.post(scene.hub.url + own + end, data=form)).status_code == 404
        _, form = await signed_in(browser, admin := scene.person(admin=True))
        assert (await browser.post(f"{scene.hub.url}{own}/skips", data=form)).status_code == 403
        assert (await browser.post(f"{scene.hub.url}{own}/token")).status_code == 403
        themselves = f"{scene.hub.url}/people/{admin.id}/remove"
        assert (await browser.post(themselves, data=form)).status_code == 409
