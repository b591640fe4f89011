"""The pages. Only `entrance` and `sessions` load with the API; the rest wait for a visitor."""
