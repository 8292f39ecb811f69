{{ config(materialized='ephemeral') }}
-- Which of the measured forms is a part of which: a dissolved form of its total, and those of seeds/parts_and_wholes.csv.
with candidates as (
    select parameter_code as part, unnest([parameter_code, regexp_replace(parameter_code, '_dissolved$', '')]) as whole
    from staging.measured_forms
    union
    select part, whole from seeds.parts_and_wholes
)

select
    parts.parameter_code as part,
    parts.fraction as part_fraction,
    wholes.parameter_code as whole,
    wholes.fraction as whole_fraction,
    listed.margin
from candidates
inner join staging.measured_forms as parts on candidates.part = parts.parameter_code
inner join staging.measured_forms as wholes on candidates.whole = wholes.parameter_code
left join seeds.parts_and_wholes as listed on parts.parameter_code = listed.part and wholes.parameter_code = listed.whole
where parts.parameter_code = wholes.parameter_code || '_dissolved'
    or parts.parameter_code = wholes.parameter_code and parts.fraction = 'dissolved' and wholes.fraction = 'total'
    -- An unfiltered part may well be above a filtered whole.
    or listed.part is not null and (parts.fraction = 'total' and wholes.fraction = 'dissolved') is not true
