-- What each formula gives each sample that has its inputs.
-- Of several formulas, the first that awaits no review is taken.
{% set sample = ['parameter_id', 'location_id', 'sample_date', 'sample_time', 'depth_m', 'sample_id', 'own_row'] %}
with samples as materialized (
    select
        samples.*,
        parameter_id,
        case when date_precision <> 'day' and sample_id is null then row_id end as own_row,
        hash(position, ranges) as case_key
    from reports.derived_inputs as samples
    inner join trusted.derived_parameters using (position)
),

choices as (
    select {{ sample | join(', ') }}, coalesce(min(position) filter (is_usable), min(position)) as position
    from samples
    group by all
),

-- Samples whose inputs are alike are worked out once.
cases as (
    select case_key, ranges, parameter_code, formula, formula_values(formula_steps, ranges) as numbers
    from (select distinct on (case_key) case_key, position, ranges from samples)
    inner join trusted.derived_parameters using (position)
),

-- A formula that has no value, as for ln(-1), gives no result.
bounds as (
    select
        case_key,
        parameter_code,
        formula,
        tidy_number(finite(list_min(numbers))) as value_low,
        tidy_number(finite(list_max(numbers))) as value_high,
        array_to_string([one.input || ' ' || range_words(one.low, one.high) for one in ranges], ', ') as derived_from
    from cases
    where list_count(numbers) = len(numbers) and not isnan(list_max(numbers)) and isfinite(list_min(numbers))
)

select
    location_id,
    locations.location,
    parameter_id,
    parameter_code,
    sample_date,
    date_precision,
    sample_time,
    depth_m,
    sample_id,
    value_low,
    value_high,
    is_usable,
    formula,
    derived_from,
    input_ids,
    open_input_ids,
    derived_id(parameter_id, result_id) as result_id,
    row_id,
    derived_id(parameter_id, pair_id) as pair_id,
    case when open_input_ids = [samples.result_id] then rivals end as rivals,
    deployment_id
from samples
semi join choices on {{ same('samples', 'choices', sample + ['position']) }}
inner join bounds using (case_key)
inner join trusted.locations as locations using (location_id)
order by location_id, parameter_id, sample_date
