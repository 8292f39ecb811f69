{# dbt's cross-database macros, for DuckDB. Their parameters have dbt's names. #}

{% macro type_string() %}text{% endmacro %}
{% macro type_int() %}integer{% endmacro %}
{% macro type_bigint() %}bigint{% endmacro %}
{% macro type_float() %}float{% endmacro %}
{% macro type_numeric() %}numeric(28, 6){% endmacro %}
{% macro type_boolean() %}boolean{% endmacro %}
{% macro type_timestamp() %}timestamp{% endmacro %}

{% macro cast(field, type) %}cast({{ field }} as {{ type }}){% endmacro %}
{# As in dbt-duckdb, this one too fails on a value that doesn't fit. #}
{% macro safe_cast(field, type) %}cast({{ field }} as {{ type }}){% endmacro %}
{% macro cast_bool_to_text(field) %}cast({{ field }} as text){% endmacro %}

{% macro hash(field) %}md5(cast({{ field }} as text)){% endmacro %}
{% macro concat(fields) %}{{ fields if fields is string else fields | join(' || ') }}{% endmacro %}
{% macro length(expression) %}length({{ expression }}){% endmacro %}
{% macro right(string_text, length_expression) %}right({{ string_text }}, {{ length_expression }}){% endmacro %}
{% macro replace(field, old_chars, new_chars) %}replace({{ field }}, {{ old_chars }}, {{ new_chars }}){% endmacro %}
{% macro position(substring_text, string_text) %}position({{ substring_text }} in {{ string_text }}){% endmacro %}
{% macro string_literal(value) %}'{{ value }}'{% endmacro %}
{% macro escape_single_quotes(expression) %}{{ expression | replace("'", "''") }}{% endmacro %}
{% macro split_part(string_text, delimiter_text, part_number) -%}
    string_split({{ string_text }}, {{ delimiter_text }})[{{ part_number }}]
{%- endmacro %}

{% macro except() %}except{% endmacro %}
{% macro intersect() %}intersect{% endmacro %}
{% macro any_value(expression) %}first({{ expression }}){% endmacro %}
{% macro bool_or(expression) %}bool_or({{ expression }}){% endmacro %}
{% macro listagg(measure, delimiter_text="','", order_by_clause='', limit_num=none) -%}
    {%- if limit_num -%}
        list_aggregate(list({{ measure }} {{ order_by_clause }})[:{{ limit_num }}], 'string_agg', {{ delimiter_text }})
    {%- else -%}
        string_agg({{ measure }}, {{ delimiter_text }} {{ order_by_clause }})
    {%- endif -%}
{%- endmacro %}

{% macro array_append(array, new_element) %}list_append({{ array }}, {{ new_element }}){% endmacro %}
{% macro array_concat(array_1, array_2) %}list_concat({{ array_1 }}, {{ array_2 }}){% endmacro %}
{% macro array_construct(inputs=[], data_type='integer') -%}
    [{{ inputs | join(', ') }}]{% if not inputs %}::{{ data_type }}[]{% endif %}
{%- endmacro %}

{% macro current_timestamp() %}now(){% endmacro %}
{% macro date(year, month, day) %}make_date({{ year }}, {{ month }}, {{ day }}){% endmacro %}
{% macro date_trunc(datepart, date) %}date_trunc('{{ datepart }}', {{ date }}){% endmacro %}

{% macro dateadd(datepart, interval, from_date_or_timestamp) -%}
    ({{ from_date_or_timestamp }} + ({{ interval }})::bigint * interval '1 {{ datepart }}')
{%- endmacro %}

{% macro datediff(first_date, second_date, datepart) -%}
    {%- if datepart | lower == 'week' -%}
        {#- dbt's weeks start on Sunday. -#}
        (date_diff('day', date_trunc('week', ({{ first_date }})::date + 1), {# -#}
        date_trunc('week', ({{ second_date }})::date + 1)) // 7)
    {%- else -%}
        date_diff('{{ datepart }}', ({{ first_date }})::timestamp, ({{ second_date }})::timestamp)
    {%- endif -%}
{%- endmacro %}

{% macro last_day(date, datepart) -%}
    ({{ dbt.dateadd(datepart, 1, dbt.date_trunc(datepart, date)) }}::date - 1)
{%- endmacro %}

{% macro generate_series(upper_bound) -%}
    select unnest(generate_series(1, {{ upper_bound }})) as generated_number
{%- endmacro %}

{% macro date_spine(datepart, start_date, end_date) -%}
    select * from (
        select {{ dbt.dateadd(datepart, 'generated_number - 1', start_date) }} as date_{{ datepart }}
        from ({{ dbt.generate_series(dbt.datediff(start_date, end_date, datepart)) }})
    )
    where date_{{ datepart }} <= {{ end_date }}
{%- endmacro %}

{% macro statement(name=none, fetch_result=false, auto_begin=true) -%}
    {{ store_result(name, run_query(caller())) }}
{%- endmacro %}

{% macro load_relation(relation) %}
    {{ return(adapter.get_relation(relation.database, relation.schema, relation.identifier)) }}
{% endmacro %}

{# A project's own generate_schema_name often calls one of these. #}
{% macro default__generate_schema_name(custom_schema_name, node) -%}
    {{ target.schema }}{% if custom_schema_name is not none %}_{{ custom_schema_name | trim }}{% endif %}
{%- endmacro %}

{% macro generate_schema_name_for_env(custom_schema_name, node) -%}
    {{ custom_schema_name | trim if target.name == 'prod' and custom_schema_name is not none else target.schema }}
{%- endmacro %}
