"""The pages. `entrance`, `sessions` and `sign_in` load with the API; the rest, for a visitor."""
