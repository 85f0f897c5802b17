from ciphergauge.cli.main import main

main()
