from suchas.cli import main

main()
