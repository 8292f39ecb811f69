{# A source's rows, with a column for each role of seeds/column_aliases.csv that is asked for.
   A role that the file lacks is NULL, and a blank cell is ''. #}
{% macro rows_by_role(source_name, roles) %}
    select
        layouts.file_id,
        layouts.rows_before + file_rows.source_row as row_key,
        {%- for role in roles %}
        case when layouts.{{ role }}_cell is not null then coalesce(file_rows.cells[layouts.{{ role }}_cell], '') end as {{ role }}_text,
        {%- endfor %}
        layouts.depth_note,
        layouts.value_note,
        layouts.limit_note,
        layouts.value_header as source_column
    from raw.{{ source_name }}__cells as file_rows
    inner join staging.layouts as layouts
        on layouts.source = '{{ source_name }}'
        and file_rows.source_file = layouts.source_file
        and file_rows.source_sheet is not distinct from layouts.source_sheet
{% endmacro %}

{# A join condition: the columns are equal on both sides, or NULL on both. #}
{% macro same(one, other, columns) -%}
    {%- for column in columns %}{% if not loop.first %} and {% endif -%}
        {{ one }}.{{ column }} is not distinct from {{ other }}.{{ column }}
    {%- endfor %}
{%- endmacro %}
