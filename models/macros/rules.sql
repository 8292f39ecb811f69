{# With its sample id, these columns say which analysis of which sample a result is. #}
{% macro analysis_columns() %}
    {{ return(['location', 'sample_date', 'depth_m', 'depth_name', 'parameter_code', 'fraction', 'method', 'statistic']) }}
{% endmacro %}

{# The rows of the named rules, one after another, each with the number of its rule in the list. #}
{% macro gather(rules) -%}
    {%- for rule in rules %}
    {% if not loop.first %}union all by name {% endif %}select {{ loop.index }} as rule_number, * from cleaned.{{ rule }}
    {%- endfor %}
{%- endmacro %}

{# With its depth, these columns say which sensor's record a logger's reading is part of. #}
{% macro sensor_columns() %}
    {{ return([
        'source_file', 'source_sheet', 'source_column', 'location', 'parameter_code', 'fraction', 'method', 'statistic'
    ]) }}
{% endmacro %}

{# The same for all the results of one place, time and depth. Where only the month is known, they must share a row. #}
{% macro sampling_key() -%}
    (location, sampled_at, depth_m, depth_name, sample_kind, case when date_precision <> 'day' then row_id end)
{%- endmacro %}
