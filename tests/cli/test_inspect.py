"""`inspect`."""

from tests.cli.inputs import KEY


def test_json_gives_the_header_and_sizes_that_add_up(cli):
    cli("encrypt", "a.txt", "-c", "twofish", "--mode", "cbc", *KEY)
    (facts,) = cli("inspect", "a.txt.encrypted", "--json").json()
    assert [facts[name] for name in ("cipher", "bits", "mode", "mac")] == ["twofish", 256, "cbc", "gmac"]
    assert [facts[f"{part}_bytes"] for part in ("header", "ciphertext", "tag", "input")] == [128, 1008, 16, 1152]
    assert facts["payload_bytes"] is None  # only the key could tell it from the padding


def test_hex_is_lower_case(cli, sealed):
    assert cli("inspect", sealed, "--json").json()[0]["file_salt"] == sealed.read_bytes()[40:72].hex()


def test_the_text_itemises_the_size(cli, sealed):
    out = cli("inspect", sealed).out
    assert "AES-256 GCM" in out
    assert "1,144 B = file 1,000 + header 128 + tags 16" in out


def test_standard_input_is_measured_by_reading_it(process, sealed):
    assert process("inspect", "-", "--json", stdin=sealed.read_bytes()).json()[0]["input_bytes"] == 1144


def test_a_plain_file_is_status_4_and_does_not_stop_the_rest(cli, sealed):
    assert "a.txt" in cli("inspect", "a.txt").refusal(4)
    assert [facts["input"] for facts in cli("inspect", "a.txt", sealed, "--json").json(4)] == [sealed.name]
