-- A name's spellings follow from the name alone.
select distinct
    hash(name) as unit,
    1::ubigint as stamp
from {{ ref('written_names') }}
