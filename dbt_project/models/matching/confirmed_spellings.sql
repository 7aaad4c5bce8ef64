select
    decisions.member_code,
    {{ name_words('decisions.value') }} as name_words,
    count(*) as links
from {{ ref('stg_decisions') }} as decisions
semi join {{ ref('stg_members') }} as members on decisions.member_code = members.member_code
where decisions.action = 'link' and decisions.revoked_by is null and {{ since_format(2) }}
group by all
