"""What the command-line tests encrypt, and with what."""

CONTENT = b"0123456789" * 100
PASSWORD = "horse staple 42!"  # 16 bytes, so that it also serves as a typed key
KEY_BYTES = bytes(range(0xA0, 0xC0))
KEY = ("--key-hex", KEY_BYTES.hex())
WRONG_KEY = ("--key-hex", "11" * 32)

# Scripts rely on these names.
RUN_FIELDS = {
    *("id", "started_at", "machine", "label", "operation", "input", "output", "input_bytes", "output_bytes"),
    *("cipher", "bits", "mode", "key_method", "engine", "kernel", "threads", "seconds", "key_seconds"),
    *("cipher_seconds", "cpu_seconds", "cpu_percent", "peak_ram_bytes", "added_ram_bytes", "outcome"),
}
