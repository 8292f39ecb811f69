{# A join condition: the columns are equal on both sides, or NULL on both. #}
{% macro same(one, other, columns) -%}
    {%- for column in columns %}{% if not loop.first %} and {% endif -%}
        {{ one }}.{{ column }} is not distinct from {{ other }}.{{ column }}
    {%- endfor %}
{%- endmacro %}
