from concurrent.futures import ThreadPoolExecutor

from tests import reviews
from tests.reviews import statuses, vote


def test_reviewers_work_at_once_and_apply_terms_on_postgresql(on_postgres):
    api = on_postgres.api
    name, _ = reviews.own_target(api)
    started = api.run("/v1/placements", taxonomy=name, terms=["pastry cook"], encoder="none")
    run = f"/v1/runs/{started['id']}"

    def vote_and_look(reviewer):
        vote(api, run, "pastry cook", "12", reviewer=f"r{reviewer}")
        return statuses(api, run)["pastry cook"]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(vote_and_look, range(24))) == {"accepted"}
        undos = pool.map(lambda _: api.post(f"{run}/votes/undo", json={"step": 1}), range(4))
        assert sorted(answer.status_code for answer in undos) == [201, 409, 409, 409]
    assert [each["id"] for each in api.ok("GET", f"{run}/votes")["items"]] == list(range(1, 26))

    api.ok("POST", f"{run}/apply", json={})
    [version] = api.ok("GET", f"/v1/taxonomies/{name}/versions")["items"]
    assert len(version["additions"][0]["reviewers"]) == 23
    later = {"taxonomy": name, "corpus": ["A pastry cook."], "encoder": "none"}
    enrichment = api.ok("POST", "/v1/enrichments", json=later)
    assert api.wait(enrichment)["request"]["exclude"] == ["pastry cook"]
    assert api.delete(run, params={"votes": True}).status_code == 204
