-- One that is revoked by the time it would take effect never does.
select decisions.* from {{ ref('due_decisions') }} as decisions
inner join {{ source('period', 'rulebook') }} as rulebook
    on decisions.decided_on <= rulebook.publication_date
where (decisions.revoked_on <= rulebook.publication_date) is not true
