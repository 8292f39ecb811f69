{# The tests of dbt_utils that package generic doesn't have under another name. Each selects what fails. #}

{% macro _groups(columns) %}{% for column in columns %}{{ column }}, {% endfor %}{% endmacro %}

{% macro _row_counts(model, compare_model, group_by_columns) %}
    {% set groups = dbt_utils._groups(group_by_columns) %}
    select {{ groups }} count(*) filter (is_own) as own_rows, count(*) filter (not is_own) as other_rows
    from (
        select {{ groups }} true as is_own from {{ model }}
        union all
        select {{ groups }} false from {{ compare_model }}
    )
    group by all
{% endmacro %}

{% test equal_rowcount(model, compare_model, group_by_columns=[], column_name=none) %}
    {{ dbt_utils._row_counts(model, compare_model, group_by_columns) }} having own_rows <> other_rows
{% endtest %}

{% test fewer_rows_than(model, compare_model, group_by_columns=[], column_name=none) %}
    {{ dbt_utils._row_counts(model, compare_model, group_by_columns) }} having own_rows >= other_rows
{% endtest %}

{% test equality(model, compare_model, compare_columns=none, exclude_columns=none, precision=none) %}
    {% set columns %}
        {% if compare_columns %} {{ compare_columns | join(', ') }}
        {% elif exclude_columns %} * exclude ({{ exclude_columns | join(', ') }})
        {% else %} * {% endif %}
    {% endset %}
    {% set compared %}
        {% if precision is none %} columns(*)
        {% else %}
            case when regexp_matches(typeof(columns(*)), '^(DOUBLE|FLOAT|DECIMAL)')
                then (round(try_cast(columns(*) as double), {{ precision }}) + 0)::varchar else columns(*)::varchar end
        {% endif %}
    {% endset %}
    with sides as (
        select {{ columns }}, true as wqrun_is_own from {{ model }}
        union all by name
        select {{ columns }}, false as wqrun_is_own from {{ compare_model }}
    ),
    own as (select {{ compared }} from (select * exclude (wqrun_is_own) from sides where wqrun_is_own)),
    other as (select {{ compared }} from (select * exclude (wqrun_is_own) from sides where not wqrun_is_own))
    select 'only here' as found, * from (from own except from other)
    union all
    select 'only in the other', * from (from other except from own)
{% endtest %}

{% test at_least_one(model, column_name, group_by_columns=[]) %}
    select {{ dbt_utils._groups(group_by_columns) }} count({{ column_name }}) as value_count
    from {{ model }} group by all having value_count = 0
{% endtest %}

{% test not_constant(model, column_name, group_by_columns=[]) %}
    select {{ dbt_utils._groups(group_by_columns) }} count(distinct {{ column_name }}) as distinct_values
    from {{ model }} group by all having distinct_values = 1
{% endtest %}

{% test not_null_proportion(model, column_name, at_least, at_most=1, group_by_columns=[]) %}
    select {{ dbt_utils._groups(group_by_columns) }} count({{ column_name }}) / nullif(count(*), 0) as not_null_share
    from {{ model }} group by all having not_null_share not between {{ at_least }} and {{ at_most }}
{% endtest %}

{% test not_empty_string(model, column_name, trim_whitespace=true) %}
    select * from {{ model }} where {{ 'trim' if trim_whitespace }}({{ column_name }}) = ''
{% endtest %}

{% test not_accepted_values(model, column_name, values, quote=true) %}
    select * from {{ model }}
    where {{ column_name }} in ({{ (values | map('string') | map('literal') if quote else values) | join(', ') }})
{% endtest %}

{% test cardinality_equality(model, column_name, to, field) %}
    select value, count(*) filter (is_own) as own_rows, count(*) filter (not is_own) as other_rows
    from (
        select {{ column_name }} as value, true as is_own from {{ model }}
        union all
        select {{ field }}, false from {{ to }}
    )
    group by value having own_rows <> other_rows
{% endtest %}

{% test relationships_where(model, column_name, to, field, from_condition='true', to_condition='true') %}
    select * from (select * from {{ model }} where {{ column_name }} is not null and ({{ from_condition }}))
    anti join (select {{ field }} as wqrun_key from {{ to }} where {{ to_condition }}) on {{ column_name }} = wqrun_key
{% endtest %}

{% test sequential_values(model, column_name, interval=1, datepart=none, group_by_columns=[]) %}
    select
        {{ dbt_utils._groups(group_by_columns) }} {{ column_name }},
        lag({{ column_name }}) over (
            {{ 'partition by ' ~ group_by_columns | join(', ') if group_by_columns }} order by {{ column_name }}
        ) as previous_value
    from {{ model }}
    qualify {{ column_name }}
        <> {{ dbt.dateadd(datepart, interval, 'previous_value') if datepart else 'previous_value + ' ~ interval }}
{% endtest %}

{% test mutually_exclusive_ranges(model, lower_bound_column, upper_bound_column, partition_by=none, gaps='allowed',
    zero_length_range_allowed=false) %}
    {% set meets = {'allowed': '<=', 'not_allowed': '=', 'required': '<'}[gaps] %}
    select
        {{ partition_by ~ ',' if partition_by }}
        {{ lower_bound_column }} as range_start,
        {{ upper_bound_column }} as range_end,
        lead({{ lower_bound_column }}) over (
            {{ 'partition by ' ~ partition_by if partition_by }}
            order by {{ lower_bound_column }}, {{ upper_bound_column }}
        ) as next_start
    from {{ model }}
    qualify (range_start {{ '<=' if zero_length_range_allowed else '<' }} range_end) is not true
        or not range_end {{ meets }} next_start
{% endtest %}
