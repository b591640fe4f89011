"""Requests as Alexa sends them, signed with a certificate of the test's own."""

import json
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from typer.testing import CliRunner

from api.channels.alexa_signatures import Signatures
from api.channels.alexa_skill import AlexaSkill
from segue.cli import app
from tests.api.conftest import client_for

SKILL = "amzn1.ask.skill.test"
ALEXA = "echo-api.amazon.com"
FOLDER = "https://s3.amazonaws.com/echo.api/"


def certificate(name, key, issuer="Root", days_left=1):
    """Every certificate here is for the one key, and is signed by it."""
    subject, signer = (x509.Name.from_rfc4514_string(f"CN={each}") for each in (name, issuer))
    now, is_root = datetime.now(UTC), name == issuer
    dates = now - timedelta(9), now + timedelta(days_left)
    built = x509.CertificateBuilder(signer, subject, key.public_key(), 1, *dates)
    usage = x509.KeyUsage(True, False, False, False, False, is_root, False, False, False)
    built = built.add_extension(x509.BasicConstraints(is_root, None), True).add_extension(
        usage, True
    )
    if not is_root:
        built = built.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
        signed_by = x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key())
        built = built.add_extension(signed_by, False)
    return built.sign(key, hashes.SHA256())


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(65537, 2048)


@pytest.fixture
def device(sample, key):
    leaves = {
        "good": certificate(ALEXA, key),
        "misnamed": certificate("shop.example", key),
        "expired": certificate(ALEXA, key, days_left=-1),
        "untrusted": certificate(ALEXA, key, issuer="Stranger"),
    }
    pem = serialization.Encoding.PEM
    chains = {FOLDER + name: leaf.public_bytes(pem) for name, leaf in leaves.items()}
    signatures = Signatures(chains.__getitem__, [certificate("Root", key)])
    client = client_for(sample, api_key="key")
    client.app.state.alexa = AlexaSkill(sample.conversations, SKILL, signatures)
    return Device(client, key)


class Device:
    def __init__(self, client, key):
        self.client, self.key, self.attributes = client, key, {}
        self.user = f"amzn1.ask.account.{uuid4().hex * 7}"

    def send(self, request, signer="good", url=None, skill=SKILL, age=0, added=b""):
        who = {"application": {"applicationId": skill}, "user": {"userId": self.user}}
        sent = datetime.now(UTC) - timedelta(seconds=age)
        stamp = {"requestId": uuid4().hex, "timestamp": f"{sent:%Y-%m-%dT%H:%M:%SZ}"}
        session = {"new": not self.attributes, "attributes": self.attributes, **who}
        envelope = {"session": session, "context": {"System": who}, "request": request | stamp}
        body = json.dumps(envelope | {"version": "1.0"}).encode()
        headers = {
            "Signature-256": b64encode(self.key.sign(body, PKCS1v15(), hashes.SHA256())).decode(),
            "SignatureCertChainUrl": url or FOLDER + signer,
        }
        response = self.client.post("/v1/alexa", content=body + added, headers=headers)
        self.attributes = response.json().get("sessionAttributes") or self.attributes
        return response

    def say(self, words):
        intent = {"name": words}
        if not words.startswith("AMAZON."):
            slots = {"words": {"name": "words", "value": words}}
            intent = {"name": "FreeSpeechIntent", "slots": slots}
        return self.send({"type": "IntentRequest", "intent": intent}).json()["response"]


def speech(response):
    return " ".join(
        "".join(ElementTree.fromstring(response["outputSpeech"]["ssml"]).itertext()).split()
    )


def test_a_session_is_one_conversation(device):
    launch = device.send({"type": "LaunchRequest"}).json()["response"]
    assert speech(launch) and speech(launch["reprompt"]) and not launch["shouldEndSession"]
    headline = device.say("what's in the news")
    story = device.say("AMAZON.YesIntent")
    assert story["card"] == headline["card"] and speech(story) != speech(headline)
    assert speech(story) in speech(device.say("AMAZON.RepeatIntent"))
    assert device.say("AMAZON.NoIntent")["card"] != story["card"]
    for intent in ("AMAZON.HelpIntent", "AMAZON.FallbackIntent"):
        assert not device.say(intent)["shouldEndSession"]
    goodbye = device.say("AMAZON.StopIntent")
    assert goodbye["shouldEndSession"] and "reprompt" not in goodbye
    assert device.send({"type": "SessionEndedRequest"}).json()["response"] == {}


def test_a_user_can_ask_at_once_and_is_remembered_in_the_next_session(device):
    assert "Spielberg" in speech(device.say("who directed jurassic park"))
    device.say("my name is ingrid")
    device.attributes = {}
    assert "Ingrid" in speech(device.send({"type": "LaunchRequest"}).json()["response"])


@pytest.mark.parametrize(
    "fault",
    [
        {"signer": "misnamed"},
        {"signer": "expired"},
        {"signer": "untrusted"},
        {"added": b" "},
        {"skill": "amzn1.ask.skill.another"},
        {"age": 200},
        {"age": -200},
        {"url": "http://s3.amazonaws.com/echo.api/good"},
        {"url": "https://s3.amazonaws.com/echo.api/../other/good"},
        {"url": "https://s3.amazonaws.com:563/echo.api/good"},
        {"url": "https://s3.amazonaws.com.example/echo.api/good"},
    ],
)
def test_a_request_that_is_not_alexas_is_refused(device, fault):
    assert device.send({"type": "SessionEndedRequest"}).is_success
    assert device.send({"type": "LaunchRequest"}, **fault).status_code == 400


def test_the_skill_is_off_until_it_has_an_id(client, sample):
    assert client.post("/v1/alexa", json={}).status_code == 404
    unsigned = client_for(sample, api_key="key", alexa_skill_id=SKILL).post("/v1/alexa", json={})
    assert unsigned.status_code == 400


def test_the_command_writes_the_interaction_model():
    printed = CliRunner().invoke(app, ["alexa-model", "Museum Guide"]).stdout
    model = json.loads(printed)["interactionModel"]["languageModel"]
    assert model["invocationName"] == "museum guide"
    assert {"FreeSpeechIntent", "AMAZON.StopIntent"} <= {each["name"] for each in model["intents"]}
