{# The macros of dbt_utils, for DuckDB. Their parameters and results are those that its manual gives. #}

{# A key hashes the same text as dbt's, so stored keys carry over. #}
{% macro generate_surrogate_key(field_list) -%}
    {%- set is_blank = var('surrogate_key_treat_nulls_as_empty_strings', false) -%}
    {{ dbt_utils._key(field_list, '' if is_blank else '_dbt_utils_surrogate_key_null_') }}
{%- endmacro %}

{# The key of dbt_utils before 1.0. #}
{% macro surrogate_key(field_list) -%}
    {{ dbt_utils._key([field_list] + varargs | list if field_list is string else field_list, '') }}
{%- endmacro %}

{% macro _key(field_list, blank) -%}
    md5(
    {%- for field in dbt_utils._list(field_list) -%}
        coalesce(cast({{ field }} as text), '{{ blank }}'){{ " || '-' || " if not loop.last }}
    {%- endfor -%}
    )
{%- endmacro %}

{% macro safe_divide(numerator, denominator) %}({{ numerator }}) / nullif({{ denominator }}, 0){% endmacro %}

{% macro safe_add(field_list) -%}
    coalesce({{ dbt_utils._list(field_list) | join(', 0) + coalesce(') }}, 0)
{%- endmacro %}

{% macro safe_subtract(field_list) -%}
    coalesce({{ dbt_utils._list(field_list) | join(', 0) - coalesce(') }}, 0)
{%- endmacro %}

{% macro group_by(n) %}group by {{ range(1, n + 1) | join(',') }}{% endmacro %}

{# Its numbers are doubles in dbt, too. #}
{% macro generate_series(upper_bound) -%}
    select generated_number::double as generated_number from ({{ dbt.generate_series(upper_bound) }})
{%- endmacro %}

{% macro date_spine(datepart, start_date, end_date) %}{{ dbt.date_spine(datepart, start_date, end_date) }}{% endmacro %}

{% macro deduplicate(relation, partition_by, order_by) -%}
    select * from {{ relation }} qualify row_number() over (partition by {{ partition_by }} order by {{ order_by }}) = 1
{%- endmacro %}

{% macro slugify(string) -%}
    {%- set letters = [] -%}
    {%- for letter in (string or '') | lower -%}
        {%- if letter in ' -' and (loop.first or loop.previtem not in ' -') -%}
            {%- do letters.append('_') -%}
        {%- elif letter in 'abcdefghijklmnopqrstuvwxyz0123456789_' -%}
            {%- do letters.append(letter) -%}
        {%- endif -%}
    {%- endfor -%}
    {{ '_' if letters and letters[0].isdigit() }}{{ letters | join }}
{%- endmacro %}

{% macro log_info(message) %}{% endmacro %}

{% macro get_filtered_columns_in_relation(from, except=[]) %}
    {% set names = [] %}
    {% for column in adapter.get_columns_in_relation(from) if column.name | lower not in except | map('lower') %}
        {% do names.append(column.name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro get_column_values(table, column, order_by='count(*) desc', max_records=none, default=none, where=none) %}
    {% set query %}
        select {{ column }} as value from {{ table }}
        {% if where %} where {{ where }} {% endif %}
        group by {{ column }} order by {{ order_by }}, 1
        {% if max_records is not none %} limit {{ max_records }} {% endif %}
    {% endset %}
    {% set rows = run_query(query) %}
    {{ return(rows | map('first') | list if execute else default or []) }}
{% endmacro %}

{% macro get_single_value(query, default=none) %}
    {% set rows = run_query(query) %}
    {{ return(rows[0][0] if rows else default) }}
{% endmacro %}

{% macro get_query_results_as_dict(query) %}
    {% set lists, table = {}, run_query(query) %}
    {% for column in table.columns %}
        {% do lists.update({column.name: column.values()}) %}
    {% endfor %}
    {{ return(lists if execute else table) }}
{% endmacro %}

{% macro star(from, relation_alias=false, except=[], prefix='', suffix='', quote_identifiers=true) -%}
    {%- for name in dbt_utils.get_filtered_columns_in_relation(from, except) -%}
        {{ relation_alias ~ '.' if relation_alias }}{{ name | identifier }}
        {%- if prefix or suffix %} as {{ (prefix ~ name ~ suffix) | identifier }}{% endif -%}
        {{ ', ' if not loop.last }}
    {%- else -%}
        {{ exceptions.raise_compiler_error('star leaves no column of ' ~ from) if execute else '*' }}
    {%- endfor -%}
{%- endmacro %}

{% macro pivot(column, values, alias=true, agg='sum', cmp='=', prefix='', suffix='', then_value=1, else_value=0,
    quote_identifiers=true, distinct=false) -%}
    {%- for value in values -%}
        {%- set name = prefix ~ value ~ suffix -%}
        {{ agg }}({{ 'distinct ' if distinct }}case when {{ column }} {{ cmp }} {{ value | string | literal }}
            then {{ then_value }} else {{ else_value }} end)
        {%- if alias %} as {{ name | identifier if quote_identifiers else dbt_utils.slugify(name) }}{% endif -%}
        {{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{% macro unpivot(relation, cast_to='varchar', exclude=none, remove=none, field_name='field_name', value_name='value',
    quote_identifiers=false) -%}
    {%- for name in dbt_utils.get_filtered_columns_in_relation(relation, (exclude or []) + (remove or [])) %}
        {{ 'union all' if not loop.first }}
        select
            {% for kept in exclude or [] %}{{ kept | identifier if quote_identifiers else kept }}, {% endfor %}
            {{ name | literal }} as {{ field_name | identifier if quote_identifiers else field_name }},
            cast({{ name | identifier }} as {{ cast_to }})
                as {{ value_name | identifier if quote_identifiers else value_name }}
        from {{ relation }}
    {%- endfor %}
{%- endmacro %}

{# Where relations give a column different types, the engine picks one that holds them all. #}
{% macro union_relations(relations, column_override=none, include=[], exclude=[],
    source_column_name='_dbt_source_relation', where=none) -%}
    {%- if include and exclude -%}
        {{ exceptions.raise_compiler_error('union_relations takes include or exclude, not both') }}
    {%- endif -%}
    {%- for relation in relations %}
        {{ 'union all by name' if not loop.first }}
        select
            {%- if source_column_name is not none %}
                {{ ((relation.database | identifier) ~ '.' ~ relation) | literal }} as {{ source_column_name }},
            {%- endif %}
            {%- for name in dbt_utils.get_filtered_columns_in_relation(relation, exclude)
                if not include or name | lower in include | map('lower') %}
                {%- set type = (column_override or {}).get(name) %}
                {{ dbt.cast(name | identifier, type) if type else name | identifier }} as {{ name | identifier }},
            {%- endfor %}
        from {{ relation }}
        {{ 'where ' ~ where if where }}
    {%- endfor %}
{%- endmacro %}

{% macro _list(value) %}
    {% if value is string %}{{ exceptions.raise_compiler_error('expected a list, found the text ' ~ value) }}{% endif %}
    {{ return(value) }}
{% endmacro %}
