-- Doubts a value about a thousand times its location's usual level, as when µg/L is entered as mg/L.
-- Only upward, since oxygen and nitrate do fall to a thousandth of their usual level.
{% set factor = var('unit_shift_factor') %}
{% set tolerance = var('unit_shift_tolerance') %}
with detected as (
    select * from cleaned.wide_ranging_results where censor is null
),

-- Divided by the factor, a shifted value must fit its series: it may be only a little under the lowest result.
series as (
    select
        location,
        parameter_code,
        quantile_disc(value, 0.5) as usual_value,
        greatest(usual_value / {{ tolerance }}, min(value) * {{ var('unit_shift_fit') }})
            * {{ factor }} as lowest_shifted,
        {{ factor }} * usual_value * {{ tolerance }} as highest_shifted
    from detected
    group by location, parameter_code
    having count(*) >= {{ var('min_values_for_unit_shift') }}
),

high_values as (
    select
        *,
        value >= lowest_shifted as is_shifted,
        count(*) filter (value >= lowest_shifted) over same_series as shifted_values,
        count(*) filter (value < lowest_shifted) over same_series as values_on_the_way
    from detected
    inner join series using (location, parameter_code)
    where value between lowest_shifted / {{ var('unit_shift_tail') }} and highest_shifted
    window same_series as (partition by location, parameter_code)
)

select
    result_id,
    'suspected_unit_shift' as doubt,
    printf('Suspected unit shift: %.0f times the usual level of %g', value / usual_value, usual_value) as explanation
from high_values
-- Floods and spills leave a tail of values on the way up; a wrong unit leaves a separate cluster.
where is_shifted and shifted_values > values_on_the_way
