from reviewpick.cli import main

main()
