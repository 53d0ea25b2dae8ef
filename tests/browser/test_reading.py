from playwright.sync_api import expect

from tests.browser.pages import A_RUN, check, follow, press

TRADES = """Staff list, 2026
Area,Team,Role,Contact
Kitchen,Bakery,Bread baker,<b>Ana</b>
Kitchen,Bakery,Pastry cook,Bo
Kitchen,Scullery,Dishwasher,Cy
Ward,Nursing,Night nurse,Di
Ward,Nursing,Day nurse,Ed
"""


def choose(page, zone, name, text):
    page.goto("/#/library")
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label(zone).set_input_files(file)
    return page.get_by_role("dialog").get_by_role("status")


def test_correct_a_reading_store_it_and_read_it_again(page, api):
    status = choose(page, "Drop a taxonomy", "previewed.csv", TRADES)
    expect(status).to_have_text("10 concepts in 3 levels, under 2 roots", timeout=A_RUN)
    expect(page.get_by_role("region", name="The file")).to_contain_text("<b>Ana</b>")
    expect(page.get_by_role("region", name="The result")).to_contain_text("Pastry cook")
    check(page, "reading")

    team = page.get_by_label("Role of Team")
    team.focus()
    page.keyboard.type("Leav")
    expect(status).to_have_text("7 concepts in 2 levels, under 2 roots")
    expect(team).to_be_focused()
    page.get_by_label("Hierarchy").select_option("parents")
    expect(page.get_by_role("alert").first).to_contain_text("no column gives the parents")
    expect(page.get_by_role("button", name="Store it")).to_be_disabled()
    check(page, "reading-refused")
    page.get_by_label("Hierarchy").select_option("flat")
    expect(status).to_have_text("5 concepts in a flat list")
    assert api.request("GET", "/v1/taxonomies/previewed").status_code == 404
    press(page, "Store it")
    expect(page.get_by_role("button", name="Dishwasher")).to_be_visible()

    follow(page, "Library")
    follow(page, "Manage previewed")
    press(page, "Read again…")
    expect(page.get_by_label("Role of Team")).to_have_value("none")
    page.get_by_label("Hierarchy").select_option("levels")
    expect(status).to_contain_text("7 concepts")
    press(page, "Make this the next version")
    expect(page.get_by_role("link", name="Version 2")).to_be_visible()
    assert api.ok("GET", "/v1/taxonomies/previewed")["depth"] == 2


def test_choose_the_sides_of_a_mapping_table(page, api):
    text = "Rev 1,Rev 2,Rev 3\n01,1.1,A1\n02,1.2,B7\n"
    status = choose(page, "Drop known mappings", "three-schemes.csv", text)
    expect(status).to_contain_text("cannot be stored", timeout=A_RUN)
    page.get_by_label("Role of Rev 2").select_option("none")
    expect(status).to_have_text("2 mappings")
    expect(page.get_by_role("region", name="The result")).to_contain_text("B7")
    check(page, "reading-mappings")
    press(page, "Store it")
    expect(page.get_by_role("heading", name="three-schemes")).to_be_visible()
