"""The proxy's addresses, certificates, variables and refusals."""

import os
import ssl
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import h11
import pytest

from handraise.forward import environment, gh, interception, no_proxy, trust
from handraise.forward.certificates import RunAuthority
from handraise.forward.origins import Intercepted, WebOrigin
from handraise.forward.refusals import ProxyRefusal, refuse

TEXT = "No <b> & caf\u00e9"


def intercepting(*origins):
    return Intercepted([{"id": "c", "origins": origins}])


@pytest.mark.parametrize(
    ("authority", "found"),
    [
        ("API.GitHub.com.:443", "https://api.github.com"),
        ("api.github.com:80", None),
        ("x.api.github.com:443", None),
        ("b.s3.amazonaws.com:443", "https://b.s3.amazonaws.com"),
        ("notamazonaws.com:443", None),
        ("[::1]:3000", "http://[::1]:3000"),
    ],
)
def test_only_a_services_own_origin_is_intercepted(authority, found):
    ours = intercepting("https://api.github.com", "https://*.amazonaws.com", "http://[::1]:3000")
    assert str(ours.find(authority)) == str(found)


@pytest.mark.parametrize(
    ("entry", "url", "exempt"),
    [
        ("*", "https://10.0.0.1", True),
        (".Example.com", "https://a.example.com", True),
        ("*.example.com", "https://a.example.com", True),
        ("example.com", "https://notexample.com", False),
        ("example.com:8443", "https://example.com", False),
        ("10.0.0.0/8", "http://10.1.2.3", True),
        ("2.3", "http://10.1.2.3", False),
        ("::1", "http://[::1]:80", True),
        ("[::1]:80", "http://[::1]:80", True),
    ],
)
def test_no_proxy_is_read_as_people_write_it(entry, url, exempt):
    assert no_proxy.exempts(entry, WebOrigin.of(url)) is exempt


def test_no_proxy_keeps_only_what_cannot_hide_a_service():
    env = {"no_proxy": "hub.com, corp,github.com:22", "NO_PROXY": "s3.amazonaws.com localhost"}
    ours = intercepting("https://api.github.com", "https://*.amazonaws.com")
    assert environment.routing(env, "", ours)["NO_PROXY"] == "corp,localhost"


def shake_hands(authority, host):
    """With the strictness of Python 3.13."""
    context = ssl.create_default_context(cadata=authority.root.decode())
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = context.wrap_bio(back, there, server_hostname=host)
    server = authority.context_for(host).wrap_bio(there, back, server_side=True)
    for end in (client, server):
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    client.do_handshake()


@pytest.mark.parametrize(
    ("hosts", "good"), [({"*.amazonaws.com"}, "b.s3.amazonaws.com"), ({"127.0.0.1"}, "127.0.0.1")]
)
def test_the_authority_can_vouch_for_no_other_host(hosts, good, tmp_path):
    authority = RunAuthority(hosts, tmp_path)
    shake_hands(authority, good)
    for other in ("bank.example", "192.0.2.1", "::1"):
        with pytest.raises(ssl.SSLCertVerificationError, match="subtree"):
            shake_hands(authority, other)
    assert not [*tmp_path.iterdir()]


def test_each_bundle_keeps_the_roots_that_it_had(tmp_path):
    theirs = RunAuthority({"corp.example"}, tmp_path).root.strip().replace(b"\n", b"\r\n")
    (file := tmp_path / "corp.pem").write_bytes(b"\xef\xbb\xbf" + theirs)
    env = {"AWS_CA_BUNDLE": str(file), "NODE_EXTRA_CA_CERTS": str(file), "PIP_CERT": "/missing"}
    bundles = {k: Path(v).read_bytes() for k, v in trust.bundles(env, b"ours", tmp_path).items()}
    assert bundles["AWS_CA_BUNDLE"] == bundles["NODE_EXTRA_CA_CERTS"] == theirs + b"\nours"
    assert bundles["SSL_CERT_FILE"].count(b"BEGIN CERTIFICATE") > 50


@pytest.mark.parametrize(
    ("file", "setting", "variable"),
    [
        (".gitconfig", "[http]\n sslCAInfo = ~/corp ca.pem", "GIT_SSL_CAINFO"),
        (".gitconfig", '[http "https://git.example"]\n sslCAInfo = {}', "GIT_SSL_CAINFO"),
        (".config/pip/pip.conf", "[global]\r\ncert = {} \r\n", "REQUESTS_CA_BUNDLE"),
        (".aws/config", "[default]\nca_bundle=~/corp ca.pem", "AWS_CA_BUNDLE"),
        (None, "PIP_CERT", "REQUESTS_CA_BUNDLE"),
    ],
)
def test_a_variable_keeps_the_roots_of_the_settings_that_it_beats(
    tmp_path, file, setting, variable
):
    theirs, pem = RunAuthority({"corp.example"}, tmp_path).root.strip(), tmp_path / "corp ca.pem"
    pem.write_bytes(theirs)
    env = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    assert theirs not in Path(trust.bundles(env, b"", tmp_path)[variable]).read_bytes()
    if file:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(setting.format(pem))
    else:
        env[setting] = str(pem)
    assert theirs in Path(trust.bundles(env, b"", tmp_path)[variable]).read_bytes()


def test_nothing_inherited_is_lost_or_beats_a_placeholder():
    changes = environment.placeholders([{"env": ["AWS_ACCESS_KEY_ID"]}])
    assert changes["AWS_SESSION_TOKEN"] is changes["AWS_PROFILE"] is None
    assert "AWS_PROFILE" not in environment.placeholders([{"env": ["GH_TOKEN"]}])
    assert environment.shims({"NODE_OPTIONS": "-r a"})["NODE_OPTIONS"].endswith('.cjs" -r a')


def test_gh_is_diverted_only_for_loopback_or_from_another_runs_socket(tmp_path):
    remote, folder = intercepting("https://api.github.com"), Path("/run")
    assert gh.socket_in(folder, {}, intercepting("http://127.0.0.1:3000"))
    assert not gh.socket_in(folder, {}, remote)
    (tmp_path / "gh.sock").touch()
    assert gh.socket_in(folder, gh.configured({"HOME": "/none"}, tmp_path / "gh.sock"), remote)


def refused(target, headers=(), sent=b"", status=403):
    events = []
    request = h11.Request(method="POST", target=target, headers=[("Host", "h"), *headers])
    caller = SimpleNamespace(send=lambda *given: events.extend(given))
    refuse(caller, request, ProxyRefusal(status, "denied", f"{TEXT}\n\x1b"), sent)
    return events[0].status_code, events[1].data


@pytest.mark.parametrize(
    ("service", "root", "path"),
    [("s3", "Error", "."), ("sts", "ErrorResponse", "Error"), ("ec2", "Response", "Errors/Error")],
)
def test_aws_gets_the_xml_of_the_service_that_it_called(service, root, path):
    signed = f"AWS4-HMAC-SHA256 Credential=x/20260101/eu-west-1/{service}/aws4_request, Signature=0"
    headers = [("Authorization", signed), ("Content-Type", "application/x-www-form-urlencoded")]
    document = ElementTree.fromstring(refused("/", headers)[1])
    assert (document.tag, document.findtext(f"{path}/Code")) == (root, "denied")
    assert document.findtext(f"{path}/Message").strip() == f"Handraise: {TEXT}"


def test_git_gets_a_report_for_a_push_and_otherwise_text():
    ids = b"0" * 40 + b" " + b"a" * 40
    lines = [b"shallow " + b"b" * 40, ids + b" refs/heads/a\0 report-status", ids + b" refs/tags/b"]
    push = b"".join(b"%04x%s" % (len(line) + 4, line) for line in lines) + b"0000PACK"
    status, report = refused("/r.git/git-receive-pack", sent=push)
    assert (status, report[:14], report[-4:]) == (200, b"000eunpack ok\n", b"0000")
    assert [line.split()[1] for line in report.splitlines()[1:3]] == [
        b"refs/heads/a",
        b"refs/tags/b",
    ]
    # After a 401, git would ask for a password.
    status, text = refused("/r.git/info/refs?service=git-upload-pack", status=401)
    assert (status, text.decode().strip()) == (403, f"Handraise: {TEXT}")


@pytest.mark.parametrize(
    ("program", "nudges"),
    [("Boto3/1.45", range(90, 99)), ("python-httpx/0.29", range(100, 9999)), ("node", [0])],
)
def test_a_caller_gets_no_more_nudges_than_it_bears(program, nudges):
    """Python's http.client fails at the hundredth."""
    headers = [("Host", "h"), ("User-Agent", program)]
    request = h11.Request(method="PUT", target="/", headers=headers)
    assert sum(islice(interception._nudges(request), 1000)) in nudges


@pytest.mark.parametrize("note", ["Use a branch", "Use a branch."])
def test_a_note_does_not_run_into_the_cards_address(note):
    refusal = ProxyRefusal(403, "denied", "Denied.", {"note": note}).with_card("http://hub/1")
    assert str(refusal) == "Denied. Note: Use a branch. See http://hub/1"
