from tests.gui.driver import cells


def choose(user, attacker):
    user.click("Brute force")
    user.window.brute_force.attacker.choose(attacker)
    user.settle()
    return user.window.brute_force


def test_by_default_all_ciphers_share_one_cited_rate(user):
    user.click("Brute force")
    rows = cells(user.window.brute_force.table)
    assert [row["Cipher"] for row in rows] == [
        f"{c}-{b}" for c in ("AES", "Twofish", "Blowfish") for b in (128, 192, 256)
    ]
    # 2^128 keys at 21.9e9 a second are 4.92e20 years of 365.25 days.
    assert {(row["Average"], row["Worst case"]) for row in rows[::3]} == {("2.5 × 10²⁰ years", "4.9 × 10²⁰ years")}
    assert "Hashing does not change the count of candidates" in user.words()
    assert all("hashcat" in spot[-1] for spot in user.chart("Key size decides").picture.spots)


def test_a_typed_rate_acts_at_once_and_a_bad_one_is_explained(user):
    page = choose(user, "typed")
    page.rate.setText("2^128")
    user.settle()
    assert cells(page.table)[0]["Worst case"] == "1 second"
    page.rate.setText("fast")
    assert "The rate 'fast' is not a number." in user.words()
    assert cells(page.table) == []


def test_this_machine_is_measured_and_own_rates_are_given_in_bits(user):
    page = choose(user, "this-machine")
    assert {estimate.rate.basis for estimate in page.estimates} == {"measured"}
    choose(user, "paper-2021")
    user.click("Each cipher at its own rate")
    assert [row["Set-up is worth"] for row in cells(page.table)[::3]] == ["+0.0 bits", "+1.0 bits", "+0.0 bits"]
