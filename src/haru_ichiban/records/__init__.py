"""Reading and writing `*.haru` records. `docs/records.md` describes the format."""
