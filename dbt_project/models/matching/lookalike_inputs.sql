-- A name may be like anyone's, so a change to any member's makes every stranger new.
select
    identity_id as unit,
    hash(
        (
            select {{ stamp_of('member_code, last_name, first_name, birth_year, fide_id') }}
            from {{ ref('stg_members') }}
        ),
        (select {{ stamp_of('member_code, name_words') }} from {{ ref('member_names') }})
    ) as stamp
from {{ ref('strangers') }}
