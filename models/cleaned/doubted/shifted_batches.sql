-- Finds the unit shifts that one series can't show: in a short series, or in a limit. A value about a thousand times
-- its location's low results is doubted if its unit is larger than theirs, or if its sample or batch has several.
{% set factor = var('unit_shift_factor') %}
with results as (
    select *, round(log10(value / nullif(abs(reported_value), 0))) as unit_power
    from cleaned.wide_ranging_results
),

series as (
    select
        location,
        parameter_code,
        quantile_disc(value, 0.25) as usual_value,
        greatest(usual_value / {{ var('unit_shift_tolerance') }}, min(value) * {{ var('unit_shift_fit') }})
            * {{ factor }} as lowest_shifted
    from results
    group by location, parameter_code
),

compared as (
    select *, value >= lowest_shifted as is_shifted
    from results
    inner join series using (location, parameter_code)
),

tallies as (
    select
        location,
        parameter_code,
        max(unit_power) filter (not is_shifted) as usual_unit_power,
        count(*) filter (is_shifted) as shifted_values,
        count(*) filter (not is_shifted and censor is null and value >= lowest_shifted / {{ var('unit_shift_tail') }})
            as values_on_the_way
    from compared
    group by location, parameter_code
),

shifted as (
    select
        *,
        unit_power > usual_unit_power as has_larger_unit,
        count(distinct parameter_code) over (partition by source_file, location, sampled_at) as in_sample,
        count(distinct location) over (partition by source_file, sample_date, parameter_code) as in_batch
    from compared
    inner join tallies using (location, parameter_code)
    where is_shifted and shifted_values > values_on_the_way
)

select
    result_id,
    'suspected_unit_shift' as doubt,
    printf('Suspected unit shift: %.0f times the usual level of %g, ', value / usual_value, usual_value) || case
        when has_larger_unit then 'and written in another unit'
        else 'like others of its sample or batch'
    end as explanation
from shifted
anti join cleaned.suspected_unit_shifts using (result_id)
where has_larger_unit or greatest(in_sample, in_batch) >= {{ var('min_shifted_together') }}
