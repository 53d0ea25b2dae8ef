VECTORS = "3 2\ncook 1 0\npastry chef 0.9 0.1\ndriver 0 1\n"


def test_an_uploaded_model_is_listed_and_searched_by_its_name(api, tmp_path):
    (path := tmp_path / "kitchen.vec").write_text(VECTORS)
    model = api.upload("models", path)
    stored = api.ok("GET", "/v1/models/kitchen")
    assert (stored["id"], stored["words"], stored["dimensions"]) == (model, 3, 2)
    assert stored in api.ok("GET", "/v1/models")["items"]
    found = api.ok("POST", "/v1/neighbours", json={"model": "kitchen", "texts": ["cook"]})
    assert [each["word"] for each in found["neighbours"][0]] == ["pastry chef", "driver"]


def test_a_bad_model_is_refused_by_its_file_name(api):
    answer = api.post("/v1/models", files={"file": ("notes.txt", b"not vectors")})
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("notes.txt: it is not in word2vec's")


def test_a_model_is_exported_and_deleted_without_a_trace(api, server, tmp_path):
    (path := tmp_path / "brief.txt").write_text("brief visit 0.5 -1\n")
    files = set((server.data / "artifacts").glob("file/*"))
    model = api.upload("models", path)
    assert api.get("/v1/models/brief/export").text == "1 2\nbrief\xa0visit 0.5 -1\n"
    assert api.get("/v1/models/brief/export", params={"format": "pdf"}).status_code == 422
    assert api.delete("/v1/models/brief").status_code == 204
    assert api.get(f"/v1/models/{model}/export").status_code == 404
    assert set((server.data / "artifacts").glob("file/*")) <= files
