from moviesdsl.cli.main import main

main()
