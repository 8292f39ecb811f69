-- The bound that a formula gives each result. Where its sample lacks an input, that could be anything in the
-- parameter's range, and the bound lies somewhere from bound_low to bound_high.
{% set inputs = ['hardness', 'ph', 'temperature'] %}
with possible as (
    select
        {%- for input in inputs %}
        min(min_value) filter (parameter_code = '{{ input }}') as least_{{ input }},
        max(max_value) filter (parameter_code = '{{ input }}') as most_{{ input }},
        {%- endfor %}
    from seeds.known_parameters
),

with_hardness as (
    select * replace (
        {%- for side, unknown in [('low', '0'), ('high', 'null')] %}
        coalesce(
            hardness_{{ side }},
            {{ var('hardness_per_calcium') }} * coalesce(calcium_{{ side }}, {{ unknown }})
                + {{ var('hardness_per_magnesium') }} * coalesce(magnesium_{{ side }}, {{ unknown }})
        ) as hardness_{{ side }},
        {%- endfor %}
    )
    from reports.formula_inputs
),

results as materialized (
    select
        objective_id,
        result_id,
        location_id,
        sample_date,
        {%- for input in inputs %}
        case when list_contains(formula_steps, '{{ input }}') then {
            'low': coalesce({{ input }}_low, least_{{ input }}),
            'high': coalesce(finite({{ input }}_high), most_{{ input }})
        } end as {{ input }},
        {%- endfor %}
    from with_hardness
    inner join trusted.objectives using (objective_id)
    cross join possible
),

cases as (
    select
        inputs.*,
        formula_steps,
        {%- for input in inputs %}
        values_to_try(formula_steps, '{{ input }}', {{ input }}['low'], {{ input }}['high']) as {{ input }}_values,
        {%- endfor %}
    from (select distinct objective_id, {{ inputs | join(', ') }} from results) as inputs
    inner join trusted.objectives using (objective_id)
),

trials as (
    select *, round(formula_value(formula_steps, hardness_tried, ph_tried, temperature_tried), 12) as bound
    from (
        select *, unnest(temperature_values) as temperature_tried
        from (
            select *, unnest(ph_values) as ph_tried
            from (select *, unnest(hardness_values) as hardness_tried from cases)
        )
    )
),

-- A formula that has no value, as when it divides by zero, could be any bound.
bounds as (
    select
        objective_id,
        {{ inputs | join(', ') }},
        min(coalesce(finite(bound), -1e300)) as bound_low,
        max(coalesce(finite(bound), 1e300)) as bound_high
    from trials
    group by all
)

select
    results.objective_id,
    results.result_id,
    bounds.bound_low,
    bounds.bound_high,
    min(bounds.bound_low) over same_day as day_low,
    max(bounds.bound_high) over same_day as day_high
from results
inner join bounds on results.objective_id = bounds.objective_id and {{ same('results', 'bounds', inputs) }}
window same_day as (partition by results.objective_id, results.location_id, results.sample_date)
