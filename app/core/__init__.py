"""What every layer uses: signals, task scopes and small chess helpers."""
