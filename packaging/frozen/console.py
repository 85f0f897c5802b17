"""The frozen command line."""

from ciphergauge import frozen

frozen.prepare()

from ciphergauge.cli.main import main  # noqa: E402

main()
