-- Doubts both results where a part is clearly above its whole, as dissolved copper above total copper.
-- A suspected unit shift is left out, so that it casts no doubt on a sound result.
with forms as (
    select distinct parameter_code, fraction from staging.readings
),

pairs as (
    select
        parts.parameter_code as part,
        parts.fraction as part_fraction,
        wholes.parameter_code as whole,
        wholes.fraction as whole_fraction,
        listed.margin
    from forms as parts
    cross join forms as wholes
    left join seeds.parts_and_wholes as listed
        on parts.parameter_code = listed.part and wholes.parameter_code = listed.whole
    where parts.parameter_code = wholes.parameter_code || '_dissolved'
        or parts.parameter_code = wholes.parameter_code and parts.fraction = 'dissolved' and wholes.fraction = 'total'
        or listed.part is not null and (parts.fraction = 'total' and wholes.fraction = 'dissolved') is not true
),

results as materialized (
    select result_id, parameter_code, fraction, statistic, value, censor, reporting_limit, rounding,
        {{ sampling_key() }} as sampling
    from cleaned.accepted_results
    anti join cleaned.suspected_unit_shifts using (result_id)
    anti join cleaned.shifted_batches using (result_id)
    where value is not null and parameter_code in (select unnest([part, whole]) from pairs)
),

-- Each part learns its whole first, so that it meets only that, and not every result of its sample.
parts as materialized (
    select results.*, part, whole, whole_fraction, margin
    from results
    inner join pairs on part = parameter_code and part_fraction is not distinct from fraction
    where censor is distinct from '<'
),

-- Where the whole was measured more than once, the part must be above them all.
compared as (
    select
        [parts.result_id, wholes.result_id] as result_ids,
        printf('%s of %g is above %s of %g', part, parts.value, whole, wholes.value) as finding
    from parts
    inner join results as wholes on whole = wholes.parameter_code and whole_fraction is not distinct from wholes.fraction
    where {{ same('parts', 'wholes', ['sampling', 'statistic']) }}
    qualify bool_and(
        wholes.censor is distinct from '>'
        and parts.value > (1 + {{ var('part_tolerance') }}) * wholes.value
        and without_float_error(parts.value - wholes.value, parts.value)
            > greatest(margin, parts.reporting_limit, wholes.reporting_limit, 2 * (parts.rounding + wholes.rounding))
    ) over (partition by parts.result_id, whole)
)

select result_id, 'part_above_whole' as doubt, 'Part above whole: ' || min(finding) as explanation
from compared, unnest(result_ids) as members (result_id)
group by result_id
