-- Whether a cell of a yes/no column says yes, or NULL if it says neither.
create macro says_yes(text) as case
    when lower(trim(text)) in ('true', 't', 'yes', 'y', '1', '1.0') then true
    when lower(trim(text)) in ('false', 'f', 'no', 'n', '0', '0.0') then false
end;

-- A result's qualifier, where a yes/no column may say that it is a non-detect. Anything else in that column is a qualifier itself.
create macro flagged_qualifier(is_censored, flag_text, qualifier_text, value_text) as case
    when trim(qualifier_text) in ('<', '>') or regexp_matches(value_text, '^ *[<>]') then qualifier_text
    when is_censored then 'not detected'
    when not is_censored then qualifier_text
    else coalesce(stated(flag_text), qualifier_text)
end;
