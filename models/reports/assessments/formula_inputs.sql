{{ config(materialized='ephemeral') }}
-- For each result whose bound is a formula, the range that its hardness, pH and temperature lie in.
{% set inputs = ['hardness', 'ph', 'temperature'] %}
{% set sample = 'row_id, location_id, sample_date, date_precision, sample_time, depth_m' %}
{% set columns %}
    {{ sample }}, result_id, entry_id, parameter_id, deployment_id, value, censor, floor_value, open_input_id
{% endset %}
with objectives as (
    select location_id, objective_months.parameter_id, month, held_from, held_to, objective_id
    from reports.objective_months
    inner join trusted.objectives using (objective_id)
    where formula_steps is not null
),

results as not materialized (
    select results.*, sample_rows.sample_id, sample_rows.depth_name
    from (
        select {{ columns }}, is_usable
        from reports.results
        where is_usable and (value is not null or censor is not null)
        union all
        select {{ columns }}, false from reports.open_results
    ) as results
    inner join trusted.sample_rows as sample_rows using (row_id)
    where location_id in (select location_id from objectives)
),

held as materialized (
    select results.*, objectives.objective_id
    from results
    inner join objectives using (location_id, parameter_id)
    where {{ holds_on('objectives', 'results') }}
),

inputs as materialized (
    select results.*, parameter_code as input, entries.statistic
    from results
    inner join reports.parameters using (parameter_id)
    left join (select entry_id, statistic from trusted.entries where statistic is not null) as entries using (entry_id)
    where parameter_code in ({{ inputs | map('literal') | join(', ') }})
),

wanted as materialized (
    select *, unnest([{{ inputs | map('literal') | join(', ') }}]) as input, false as needs_same_sample
    from (select distinct {{ sample }}, sample_id, depth_name from held)
),

nearest as (
    {{ nearest_inputs(
        'wanted', ['row_id', 'depth_m', 'input'],
        'inputs', ['result_id', 'value', 'censor', 'floor_value', 'open_input_id', 'statistic']
    ) }}
),

-- A day's minimum or maximum can widen a range, but is no input alone.
ranges as (
    select
        row_id,
        depth_m,
        {%- for input in inputs %}
        {%- set of_input = "filter (input = '" ~ input ~ "')" %}
        case when bool_or(is_usable and is_typical(statistic)) {{ of_input }}
            then min(coalesce(floor_value, lowest_possible(value, censor))) {{ of_input }}
        end as {{ input }}_low,
        case when {{ input }}_low is not null then max(highest_possible(value, censor)) {{ of_input }} end
            as {{ input }}_high,
        min(coalesce(open_input_id, if(is_usable, null, result_id))) {{ of_input }} as open_{{ input }}_id,
        {%- endfor %}
    from nearest
    group by row_id, depth_m
)

select held.objective_id, held.result_id, held.location_id, held.sample_date, ranges.* exclude (row_id, depth_m)
from held
left join ranges on {{ same('held', 'ranges', ['row_id', 'depth_m']) }}
