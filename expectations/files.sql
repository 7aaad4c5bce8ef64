-- One row is something that counts though the office's files no longer say it.
select cause from reconciliation.open_findings
where kind != 'register_rewritten'
order by cause
