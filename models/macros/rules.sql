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
