-- A unit that was only assumed is withdrawn when most of a file's values lie where no real water's usually do,
-- as temperatures of 41 and 52 do. usual_min and usual_max are in seeds/known_parameters.csv.
with assumed as (
    select headings.*, parameters.usual_min, parameters.usual_max
    from staging.headings as headings
    inner join seeds.known_parameters as parameters using (parameter_code)
    where headings.assumed_unit is not null and coalesce(parameters.usual_min, parameters.usual_max) is not null
),

judged as (
    select
        assumed.file_id,
        assumed.parameter_text,
        numbers.results,
        converted(numbers.number, assumed.factor, assumed.offset_before) as value,
        coalesce(value < usual_min or value > usual_max, false) as is_unusual
    from staging.numbers as numbers
    inner join assumed using (heading_id)
    where numbers.number <> 0 and numbers.cell_meaning = 'measured'
)

select file_id, parameter_text
from judged
group by file_id, parameter_text
having sum(results) filter (is_unusual) > sum(results) / 2 and sum(results) >= {{ var('min_values_to_withdraw_unit') }}
