-- What the text of a value or a limit says: a qualifier ("<", "ND", "NA"), a number, or both.
-- The number is read with each decimal mark, since "1,269" can't be settled without the rest of its file.
with texts as (
    select text, regexp_full_match(text, '-?\d{1,15}(\.\d+)?') as is_plain_number
    from (
        select value_text as text from cleaned.written_values
        union
        select limit_text from staging.written_headings where limit_text is not null
    )
),

split as (
    select
        text,
        plain,
        regexp_extract(
            regexp_replace(regexp_replace(plain, ' ?%$', ''), '^(<? ?[a-z]+) ?\((.*)\)$', '\1\2'), -- ND (0.05)
            '^([^\d+.,-]*?) ?([+-]?[\d.,].*?) ?([a-z]*)$', ['before', 'number', 'after']
        ) as parts
    from (select text, plain_text(text) as plain from texts where not is_plain_number)
),

qualified as (
    select
        text,
        plain,
        whole.meaning as word_meaning,
        beside.meaning as sign_meaning,
        if(parts.before || parts.after = '' or beside.meaning <> 'missing', parts.number, null) as number_text
    from split
    left join cleaned.qualifier_meanings as whole on qualifier_key(plain) = whole.qualifier_key
    -- Only a lab's U or J may follow a number: "5 L" and "5 g" are not qualifiers.
    left join cleaned.qualifier_meanings as beside
        on if(parts.after in ('', 'u', 'uj', 'j'), qualifier_key(parts.before || parts.after), null) = beside.qualifier_key
),

numbered as (
    select *, number_with_point(number_text) as point_value, number_with_comma(number_text) as comma_value
    from qualified
)

select
    text,
    point_value,
    comma_value,
    case
        when plain is null then 'missing'
        when word_meaning is not null then word_meaning
        when coalesce(point_value, comma_value) is not null then coalesce(sign_meaning, 'measured')
    end as meaning,
    coalesce(ends_with(plain, '%'), false) as is_percentage
from numbered
union all
-- Nearly all values are plain numbers, which need none of the above.
select text, text::double, number_with_comma(text), 'measured', false
from texts
where is_plain_number
