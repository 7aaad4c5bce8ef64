-- One row is a file that has changed names, birth dates or ids in bulk since the last list.
select cause from reconciliation.open_findings
where kind = 'register_rewritten'
order by cause
