{{ config(materialized='ephemeral') }}
-- Each formula beside each result of its first input, where that sample has all its other inputs, and no usable
-- measurement of the derived parameter itself. `ranges` says where each input lies.
-- A concentration must be of the same sample. Anything else, such as pH, may be the nearest of that place and day.
{% set sample = 'row_id, location_id, sample_date, date_precision, sample_time, depth_m' %}
{% set columns = sample ~ ', parameter_id, result_id, entry_id, pair_id, deployment_id, value, censor' %}
with parameters as materialized (
    select
        parameter_id,
        parameter_code as input,
        is_concentration or parameter_code in (select parameter_code from trusted.derived_parameters)
            as needs_same_sample
    from trusted.parameters
    where parameter_code in (select unnest(inputs || [parameter_code]) from trusted.derived_parameters)
),

results as materialized (
    select results.*, input, sample_rows.sample_id, sample_rows.depth_name
    from (
        select {{ columns }}, is_usable, null as rivals from trusted.measurements where is_usable
        union all
        select {{ columns }}, false, rivals from trusted.open_results
    ) as results
    inner join parameters using (parameter_id)
    inner join trusted.sample_rows as sample_rows using (row_id)
    anti join (from trusted.entries where not is_typical(statistic)) using (entry_id)
    where value is not null or censor is not null
),

firsts as materialized (
    select results.* exclude (parameter_id, entry_id), position, result_id as first_id
    from results
    inner join trusted.derived_parameters on input = inputs[1]
),

other_inputs as (
    select position, input, needs_same_sample, input = parameter_code as is_itself
    from (select *, unnest(inputs[2:] || [parameter_code]) as input from trusted.derived_parameters)
    inner join parameters using (input)
),

wanted as not materialized (
    select {{ sample }}, sample_id, depth_name, first_id, other_inputs.*
    from firsts
    inner join other_inputs using (position)
),

candidates as materialized (
    select position, first_id, input, false as is_itself, is_usable, result_id, value, censor from firsts
    union all
    select * from (
        {{ nearest_inputs(
            'wanted', ['position', 'first_id', 'input', 'is_itself'], 'results', ['result_id', 'value', 'censor']
        ) }}
    )
),

ranges as (
    select
        position,
        first_id,
        input,
        is_itself,
        min(lowest_possible(value, censor)) as low,
        max(highest_possible(value, censor)) as high,
        bool_or(is_usable) as is_measured
    from candidates
    group by position, first_id, input, is_itself
),

samples as (
    select
        position,
        first_id,
        list_sort(list({'input': input, 'low': low, 'high': high}) filter (not is_itself)) as ranges,
        -- A measurement of the parameter itself that awaits review would take its place.
        bool_and(is_measured) as is_usable
    from ranges
    inner join (select position, len(inputs) as input_count from trusted.derived_parameters) using (position)
    group by position, first_id, input_count
    having count(*) filter (not is_itself) = input_count and not bool_or(is_itself and is_measured)
),

ids as (
    select
        position,
        first_id,
        list_sort(list_distinct(list(result_id) filter (not is_itself))) as input_ids,
        list_sort(list_distinct(coalesce(list(result_id) filter (not is_usable), []))) as open_input_ids
    from candidates
    group by position, first_id
)

select
    firsts.* exclude (first_id, input, value, censor, is_usable),
    ranges,
    samples.is_usable,
    input_ids,
    open_input_ids
from firsts
inner join samples using (position, first_id)
inner join ids using (position, first_id)
