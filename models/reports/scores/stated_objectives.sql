{{ config(materialized='view') }}

-- The objectives as written, tidied. The seed may leave out its unit column.
with written as (
    select * from seeds.objectives
    union all by name
    select null::varchar as unit where false
)

select
    lower(tidy_text(parameter_code)) as parameter_code,
    objective_min,
    objective_max,
    tidy_text(unit) as unit,
    source
from written
