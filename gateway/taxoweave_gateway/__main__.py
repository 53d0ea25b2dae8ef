"""Where the `taxoweave` command starts."""

import gc


def main() -> None:
    # At the default threshold, a fifth of start-up goes to scanning what has just been imported.
    gc.set_threshold(50_000)
    from taxoweave_gateway import cli

    cli.main()


if __name__ == "__main__":
    main()
