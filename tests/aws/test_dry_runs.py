"""`rules test` decides as the proxy would, on the rules that the guide gives."""

import json
import re
from pathlib import Path

import pytest

from hub.cli.rules import try_out
from tests.policy.reading import CATALOG

GUIDE = Path(__file__).parents[2] / "docs/guides/aws.md"
RULES = re.search(r"(?s)```toml\n(\[\[rules.*?)```", GUIDE.read_text())[1]


@pytest.fixture
def tried(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hub.cli.rules.load_catalog", lambda _: CATALOG)

    def attempt(rules, **action):
        (tmp_path / "rules.toml").write_text(rules)
        try_out("rules.toml", **action)
        return capsys.readouterr().out.strip()

    return attempt


@pytest.mark.parametrize(
    ("tool", "given", "verdict"),
    [
        ("s3:GetObject", {"resource": "payroll/a"}, "deny, by the rule #1"),
        ("s3:headobject", {"resource": "s3://payroll/a"}, "deny, by the rule #1"),
        ("s3:GetObject", {"resource": "shop/a"}, "allow, by default"),
        ("iam:CreateUser", {}, "ask 2 of sre, by the rule #2"),
        ("s3:UploadPart", {"resource": "shop/scratch/a"}, "allow, by the rule #3"),
        (
            "s3:PutObject",
            {"resource": "shop/scratch/a", "x-amz-acl": "public-read"},
            "ask, by default",
        ),
    ],
)
def test_an_action_of_aws(tried, tool, given, verdict):
    assert tried(RULES, tool=tool, given=json.dumps(given)) == verdict


@pytest.mark.parametrize("action", [{"tool": "create_issue"}, {"method": "POST"}])
def test_a_deny_for_a_vendor_also_holds_for_its_mcp_server(tried, action):
    rules = 'rules = [{service = "linear", then = "deny"}, {then = "allow"}]'
    assert tried(rules, service="linear-mcp", **action) == "deny, by the rule #1"
