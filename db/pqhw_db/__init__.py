"""Tables, migrations, job state changes and queries."""
