-- Splits each parameter name and unit text into known terms: "Zinc, dissolved (µg/L)" is a name, a fraction and a unit.
-- Every word must belong to exactly one term, and each kind of term may come once. A phrase that can't be split has no row.
{% set kinds = ['name', 'unit', 'speciation', 'fraction', 'method', 'filler'] %}
with written as (
    select parameter_text as phrase, true as is_name from staging.written_headings
    union
    select unnest([unit_text, limit_unit_text, speciation_text, fraction_text]), false from staging.written_headings
    union
    select assumed_unit, false from seeds.parameter_aliases
),

phrases as (
    select phrase, is_name, name_words(text) as words, len(name_words(bracketed_note(text))) as note_words
    -- Loggers add their serial number, as in "Temp, °C (LGR S/N: 123)".
    from (select *, regexp_replace(phrase, '(?i) *\((lgr )?s/n[^()]*\) *$', '') as text from written)
    where len(words) between 1 and 40
),

found as (
    select phrase, is_name, terms.kind, struct_insert(terms, words := runs.run.words) as term
    from (select phrase, is_name, unnest(word_runs(words)) as run from phrases) as runs
    inner join cleaned.heading_terms as terms on runs.run.term_key = terms.term_key
    where is_name or terms.kind <> 'name'
    union all by name
    -- Brackets after a name that hold nothing known are taken for an unknown unit.
    select phrase, is_name, 'unit' as kind, {'meaning': '?', 'words': word_mask(len(words) - note_words + 1, len(words))} as term
    from phrases
    where is_name and note_words > 0
),

-- Each kind of term may also be left out.
choices as (
    select
        phrase,
        is_name,
        {%- for kind in kinds %}
        list_append(list(term) filter (kind = '{{ kind }}'), null) as {{ kind }}_choices,
        {%- endfor %}
    from found
    group by phrase, is_name
),

-- Every combination of those choices.
{%- for kind in kinds %}
with_{{ kind }} as (
    select *, unnest({{ kind }}_choices) as {{ kind }}_term
    from {% if loop.first %}choices{% else %}with_{{ kinds[loop.index0 - 1] }}{% endif %}
),
{% endfor %}
splits as (
    select phrase, is_name, {% for kind in kinds %}{{ kind }}_term, {% endfor %}
    from with_{{ kinds | last }}
    inner join phrases using (phrase, is_name)
    where (name_term is not null) = is_name
        and cover_once([{% for kind in kinds %}{{ kind }}_term.words, {% endfor %}], len(phrases.words))
    -- The longest name wins.
    qualify rank() over (
        partition by phrase, is_name order by unit_term.meaning is not distinct from '?', bit_count(name_term.words) desc
    ) = 1
)

select
    phrase,
    is_name,
    name_term.meaning as parameter_code,
    unit_term.meaning as unit,
    coalesce(speciation_term.meaning, unit_term.speciation, name_term.speciation) as speciation,
    fraction_term.meaning as fraction,
    method_term.meaning as method,
    name_term.assumed_unit,
    name_term.assumed_speciation
from splits
window same_phrase as (
    partition by phrase, is_name order by bit_count(unit_term.words) desc nulls last, splits::varchar
    rows between unbounded preceding and unbounded following
)
-- A phrase that could name either of two parameters names neither.
qualify row_number() over same_phrase = 1
    and min(name_term.meaning) over same_phrase is not distinct from max(name_term.meaning) over same_phrase
