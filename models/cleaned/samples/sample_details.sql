-- Each different combination of the details that some files give about a sample.
with written as (
    select distinct time_text, depth_text, depth_unit_text, sample_type_text, medium_text from staging.sample_rows
),

depth_units as (
    select name_key(unit) as unit_key, min(factor) as factor from seeds.units where base_unit = 'm' group by all
)

select
    written.*,
    time_of_day(plain_text(time_text)) as sample_time,
    sample_time is null and coalesce(
        qualifier_key(time_text) not in (select qualifier_key from cleaned.qualifier_meanings where meaning = 'missing'), false
    ) as has_invalid_time,
    converted(number_with_point(replace(regexp_replace(plain_text(depth_text), ' ?m$', ''), ',', '.')), depth_units.factor, 0) as depth_m,
    -- A depth such as "surface" has no number, but still tells samples apart.
    if(depth_m is null and depth_text <> 'NA', plain_text(depth_text), null) as depth_name,
    coalesce({{ set_aside_reason('sample_type', 'sample_type_text') }}, {{ set_aside_reason('medium', 'medium_text') }}) as set_aside_reason
from written
left join depth_units on coalesce(nullif(name_key(depth_unit_text), ''), 'm') = depth_units.unit_key
