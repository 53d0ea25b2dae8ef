from threading import Event

import pytest
from pydantic import ValidationError

import taxoweave
from taxoweave_gateway.review.consulting.prompts import Question
from taxoweave_shared.formats.names import MAPPING_FORMATS
from taxoweave_shared.platform.settings import Settings
from tests.language_model import KEY, LanguageModel, chooses, says
from tests.reviews import alignment, decisions, numbered, statuses, vote
from tests.servers import Server, until

DOUBTS = [0.1, 0.2, 0.3, 0.4, 0.9]


@pytest.fixture(scope="module")
def model():
    with LanguageModel() as running:
        yield running


@pytest.fixture(scope="module")
def host(model, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with Server(data, **model.settings, llm_timeout=2, log_level="DEBUG") as running:
        yield running


@pytest.fixture
def run(host, model):
    model.answer_with(lambda label, body: chooses(2))
    return numbered(host, DOUBTS)


def consult(host, run, **options):
    return host.api.wait(host.api.ok("POST", f"{run}/consultation", json=options))


def test_it_is_off_unless_the_operator_names_a_model(server):
    run = alignment(server)
    assert server.api.ok("GET", f"{run}/consultation")["model"] is None
    answer = server.api.post(f"{run}/consultation", json={})
    assert (answer.status_code, "TAXOWEAVE_LLM_URL" in answer.text) == (409, True)


def test_its_votes_are_marked_everywhere_and_undone_as_one_step(host, model, run):
    api = host.api
    vote(api, run, "s0", "11", "unsure")
    consult(host, run)
    assert model.asked == ["job 1", "job 2", "job 3"]
    comment = "By the language model stand-in: Both bake."
    fields = "source_id", "target_id", "decided_by", "unreviewed", "reviewers", "comment"
    assert decisions(api, run, *fields) == [
        (id, "12", "model", True, "", comment) for id in ("s1", "s2", "s3")
    ]
    for format in (each for each in MAPPING_FORMATS if not each.endswith(("xlsx", "parquet"))):
        assert comment in api.get(f"{run}/decisions", params={"format": format}).text, format
    assert "by a language model" in api.get(f"{run}/votes/sheet", params={"format": "csv"}).text
    assert api.ok("GET", f"{run}/progress")["by_model"] == 3
    [cook] = api.ok("GET", f"{run}/targets", params={"target_id": "12"})["items"]
    assert [each["source_id"] for each in cook["candidates"] if each["by_model"]] == [
        "s1",
        "s2",
        "s3",
    ]
    report = api.ok("GET", f"{run}/report")
    assert (report["accuracy"], report["reviewers"]) == (None, {"local": 1})

    step = api.ok("GET", f"{run}/votes/steps")["items"][0]
    assert api.ok("POST", f"{run}/votes/undo", json={"step": step["step"]})["count"] == 3
    assert decisions(api, run, "source_id") == []
    review = taxoweave.connect(host.url).get_run(run.rpartition("/")[2]).review
    assert review.consult() == ["Sources that stand-in voted on: 3. Requests: 0."]
    assert [each["id"] for each in review.queue("model")] == ["s1", "s2", "s3"]


def test_a_person_has_the_last_word_even_while_it_reads(host, model, run):
    def slowly(label, body):
        if label == "job 3":
            vote(host.api, run, "s0", "11")
        return chooses(2)

    model.answer_with(slowly)
    consult(host, run)
    vote(host.api, run, "s1", "11")
    vote(host.api, run, "s2", "12")
    assert decisions(host.api, run, "source_id", "target_id", "decided_by") == [
        ("s0", "11", "reviewer"),
        ("s1", "11", "reviewer"),
        ("s2", "12", "reviewer"),
        ("s3", "12", "model"),
    ]
    record = {"model": "stand-in", "sources": 3, "checked": 2, "agreed": 1}
    assert host.api.ok("GET", f"{run}/report")["models"] == [record]


def test_the_cap_counts_retries_and_the_next_consultation_goes_on(host, model, run):
    model.answer_with(lambda label, body: (429, "") if len(model.asked) == 1 else chooses(1))
    notes = consult(host, run, max_requests=3)["result"]["notes"]
    assert model.asked == ["job 0", "job 0", "job 1"]
    assert "2 (the cap on requests was reached)" in notes[-1]
    both = [host.api.ok("POST", f"{run}/consultation", json={}) for _ in range(2)]
    assert [host.api.wait(each)["status"] for each in both] == ["succeeded"] * 2
    assert model.asked[3:] == ["job 2", "job 3"]
    assert host.api.post(f"{run}/consultation", json={"max_requests": 1001}).status_code == 422


def test_faults_and_nonsense_cost_only_their_own_source(host, model, run):
    def replies(label, body):
        is_first = model.asked.count(label) == 1
        if "response_format" in body:
            return 400, "unknown field"
        if label == "job 1" and is_first:
            Event().wait(2.5)
        return {
            "job 0": chooses(0, f"Neither, says {KEY}."),
            "job 1": chooses(1),
            "job 2": chooses("21"),
            "job 3": (503, "") if is_first else says("I like turtles."),
        }[label]

    model.answer_with(replies)
    assert "were not used: 2" in consult(host, run)["result"]["notes"][1]
    assert list(statuses(host.api, run).values()) == ["open", "accepted", "open", "open", "open"]
    assert KEY not in host.api.get(f"{run}/votes").text
    model.answer_with(lambda label, body: chooses(1))
    consult(host, run)
    assert model.asked == []
    consult(host, run, ask_again=True)
    assert model.asked == ["job 2", "job 3"]


def test_a_wrong_key_fails_at_once_and_is_kept_nowhere(host, model, run):
    model.answer_with(lambda label, body: (401, f"Incorrect key: {KEY}"))
    failed = consult(host, run)
    assert "status 401" in failed["error"]["detail"]
    assert len(model.asked) == 1
    stored = b"".join(path.read_bytes() for path in host.data.rglob("*") if path.is_file())
    assert KEY not in f"{failed}{host.log()}{stored}"


def test_a_killed_server_goes_on_without_asking_twice(host, model, run):
    killed = Event()
    model.answer_with(lambda label, body: (label != "job 2" or killed.wait()) and chooses(1))
    started = host.api.ok("POST", f"{run}/consultation", json={"max_requests": 4})
    until(lambda: "job 2" in model.asked)
    host.kill()
    killed.set()
    host.start().ready()
    assert host.api.wait(started)["status"] == "succeeded"
    assert model.asked == ["job 0", "job 1", "job 2", "job 2"]
    assert len(decisions(host.api, run, "source_id")) == 3


@pytest.mark.parametrize(
    ("reply", "choice", "reason"),
    [
        ('Sure!\n```json\n{"choice": "2", "reason": "a\nb\\u0000\\ud800"}\n```', 2, "a b"),
        ('<think>{"choice": 1}</think>{"choice": 0, "reason": {"a": 1}}', 0, ""),
        ('{"choice": 3, "reason": "x"}', None, ""),
        ('{"choice": -1}', None, ""),
        ('{"choice": true}', None, ""),
        ('{"choice": [1]}', None, ""),
        ('{"a":' * 2000, None, ""),
        ('{"choice": 1, "reason": "It was cut sh', None, ""),
    ],
    ids=range(8),
)
def test_a_reply_is_held_to_the_candidates(reply, choice, reason):
    answer = Question([("t", None, 0.3), ("u", None, 0.2)], "").answered(reply)
    assert (answer.choice, answer.reason) == (choice, reason)


@pytest.mark.parametrize(
    "settings",
    [{}, {"llm_model": "m", "llm_key": f"{KEY}\n"}, {"llm_model": "m", "llm_url": KEY}],
)
def test_unfit_settings_are_refused_without_their_secrets(settings):
    with pytest.raises(ValidationError, match="TAXOWEAVE_LLM_") as refusal:
        Settings(**{"llm_url": f"http://127.0.0.1/?key={KEY}"} | settings)
    assert KEY not in str(refusal.value)
