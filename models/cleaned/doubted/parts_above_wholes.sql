-- Doubts both results where a part is clearly above its whole, as dissolved copper above total copper.
-- A suspected unit shift is left out, so that it casts no doubt on a sound result.
with pairs as materialized (
    select * from cleaned.part_pairs
),

results as materialized (
    select
        result_id, parameter_code, fraction, statistic, value, censor, reporting_limit, rounding,
        {{ sampling_key() }} as sampling
    from cleaned.accepted_results
    anti join {{ found_by('doubted', ['suspected_unit_shifts']) }} using (result_id)
    where value is not null and parameter_code in (select part from pairs union select whole from pairs)
),

-- A part that was not detected is above nothing.
parts as materialized (
    select results.*, pairs.whole, pairs.whole_fraction, pairs.margin
    from results
    inner join pairs on results.parameter_code = pairs.part and results.fraction is not distinct from pairs.part_fraction
    where results.censor is distinct from '<'
),

-- Where the whole was measured more than once, the part must be above them all.
{% set whole = ['sampling', 'statistic', 'whole', 'whole_fraction'] %}
wholes as not materialized (
    select *, parameter_code as whole, fraction as whole_fraction from results
),

highest as (
    select
        {{ whole | join(', ') }},
        max(value) as value,
        max(value + 2 * rounding) as with_rounding,
        max(value + reporting_limit) as with_limit
    from wholes
    group by all
    having count(*) filter (censor = '>') = 0
),

failed as materialized (
    select parts.*, highest.value as whole_value, printf('%s of %g', parameter_code, parts.value) as words
    from parts
    inner join highest on {{ same('parts', 'highest', whole) }}
    where parts.value > (1 + {{ var('part_tolerance') }}) * highest.value
        -- Any less is too small a difference to tell.
        and 0 < without_float_error(parts.value - greatest(
            with_rounding + 2 * parts.rounding,
            with_limit,
            highest.value + greatest(parts.reporting_limit, parts.margin)
        ), parts.value)
),

both_results as (
    select result_id, words, whole, whole_value from failed
    union all
    select result_id, words, wholes.whole, value
    from wholes
    inner join (select {{ whole | join(', ') }}, min(words) as words from failed group by all) as failed
        on {{ same('wholes', 'failed', whole) }}
)

select
    result_id,
    'part_above_whole' as doubt,
    min(printf('Part above whole: %s is above %s of %g', words, whole, whole_value)) as explanation
from both_results
group by result_id
