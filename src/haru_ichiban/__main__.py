from haru_ichiban.cli.main import main

main()
