"""The administrator's desk: what needs doing, what to bill, and trials that store nothing."""
