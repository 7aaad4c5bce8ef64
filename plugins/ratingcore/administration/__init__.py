"""The administrator's questions: what needs doing, what to bill, and what a file would do."""
