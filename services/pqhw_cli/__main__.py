from pqhw_cli.main import main

main()
