models:
  - name: art_5_2_tournament_verdicts
    description: >-
      One row is a tournament of the period, accepted or rejected, with every test that it fails.

unit_tests:
  - name: seven_days_notice_is_enough_at_home_and_one_abroad
    model: art_5_2_tournament_verdicts
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          notice_days,foreign_notice_days,min_minutes_to_move_60,min_rated_share,recognised_software
          7,1,180,0.5,"[Swiss-Manager, Vega]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,system,software,fide_rules,minutes_to_move_60,start_date,announced_on,ruling
          seven,open,swiss,Vega,true,240,2024-01-08,2024-01-01,
          six,open,swiss,Vega,true,240,2024-01-08,2024-01-02,
          one,foreign,swiss,Vega,true,240,2024-01-08,2024-01-07,
          none,foreign,swiss,Vega,true,240,2024-01-08,2024-01-08,
      - input: source('period', 'ratings')
        rows: []
      - input: ref('game_sides')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,status,reason
        seven,accepted,
        six,rejected,announced_late
        one,accepted,
        none,rejected,announced_late

  - name: every_tournament_needs_fide_rules_and_three_hours
    model: art_5_2_tournament_verdicts
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          notice_days,foreign_notice_days,min_minutes_to_move_60,min_rated_share,recognised_software
          7,1,180,0.5,"[Swiss-Manager, Vega]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,system,software,fide_rules,minutes_to_move_60,start_date,announced_on,ruling
          180,open,swiss,Vega,true,180,2024-01-08,2024-01-01,
          179,open,swiss,Vega,true,179,2024-01-08,2024-01-01,
          179_abroad,foreign,swiss,Vega,true,179,2024-01-08,2024-01-01,
          other_rules,open,swiss,Vega,false,180,2024-01-08,2024-01-01,
          other_rules_abroad,foreign,swiss,Vega,false,180,2024-01-08,2024-01-01,
      - input: source('period', 'ratings')
        rows: []
      - input: ref('game_sides')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,reason
        180,
        179,time_control_too_short
        179_abroad,time_control_too_short
        other_rules,not_fide_rules
        other_rules_abroad,not_fide_rules

  - name: only_a_swiss_system_at_home_needs_a_recognised_program
    model: art_5_2_tournament_verdicts
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          notice_days,foreign_notice_days,min_minutes_to_move_60,min_rated_share,recognised_software
          7,1,180,0.5,"[Swiss-Manager, Vega]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,system,software,fide_rules,minutes_to_move_60,start_date,announced_on,ruling
          spelled,open,swiss,SWISS MANAGER 15.0,true,240,2024-01-08,2024-01-01,
          other,open,swiss,Vegas,true,240,2024-01-08,2024-01-01,
          unnamed,federation,swiss,,true,240,2024-01-08,2024-01-01,
          round_robin,open,round_robin,,true,240,2024-01-08,2024-01-01,
          abroad,foreign,swiss,,true,240,2024-01-08,2024-01-01,
      - input: source('period', 'ratings')
        rows: []
      - input: ref('game_sides')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,reason
        spelled,
        other,software_not_recognised
        unnamed,software_not_recognised
        round_robin,
        abroad,

  - name: half_of_those_who_played_must_be_rated_except_abroad
    model: art_5_2_tournament_verdicts
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          notice_days,foreign_notice_days,min_minutes_to_move_60,min_rated_share,recognised_software
          7,1,180,0.5,"[Swiss-Manager, Vega]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,system,software,fide_rules,minutes_to_move_60,start_date,announced_on,ruling
          half,open,swiss,Vega,true,240,2024-01-08,2024-01-01,
          third,open,swiss,Vega,true,240,2024-01-08,2024-01-01,
          abroad,foreign,swiss,Vega,true,240,2024-01-08,2024-01-01,
      - input: source('period', 'ratings')
        format: csv
        rows: |
          participant_id,tournament_id,rating
          1,half,1800
          2,half,
          3,half,
          4,third,1800
          5,third,
          6,third,
          7,third,1800
          8,abroad,
      - input: ref('game_sides')
        format: csv
        rows: |
          participant_id,is_played
          1,true
          2,true
          3,false
          4,true
          4,true
          5,true
          6,true
          7,false
          8,true
    expect:
      format: csv
      rows: |
        tournament_id,participants,rated_participants,reason
        half,2,1,
        third,3,1,too_few_rated
        abroad,1,0,

  - name: a_decision_goes_before_the_first_test_that_fails
    model: art_5_2_tournament_verdicts
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          notice_days,foreign_notice_days,min_minutes_to_move_60,min_rated_share,recognised_software
          7,1,180,0.5,"[Swiss-Manager, Vega]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,system,software,fide_rules,minutes_to_move_60,start_date,announced_on,ruling
          late_and_short,open,swiss,,false,30,2024-01-08,2024-01-08,
          rules_and_short,open,swiss,,false,30,2024-01-08,2024-01-01,
          short_and_unnamed,open,swiss,,true,30,2024-01-08,2024-01-01,
          accepted,open,swiss,,false,30,2024-01-08,2024-01-08,accept
          excluded,open,swiss,Vega,true,240,2024-01-08,2024-01-01,exclude
      - input: source('period', 'ratings')
        rows: []
      - input: ref('game_sides')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,status,reason
        late_and_short,rejected,announced_late
        rules_and_short,rejected,not_fide_rules
        short_and_unnamed,rejected,time_control_too_short
        accepted,accepted,
        excluded,rejected,excluded

  - name: a_program_is_known_by_its_other_names_and_amid_other_words
    model: art_5_2_tournament_verdicts
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          notice_days,min_minutes_to_move_60,min_rated_share,recognised_software
          7,180,0.5,"[Swiss-Manager, SwissChess]"
      - input: source('period', 'tournaments')
        format: csv
        rows: |
          tournament_id,kind,system,software,fide_rules,minutes_to_move_60,start_date,announced_on
          other_name,open,swiss,Win-Swiss 9.4,true,240,2024-01-08,2024-01-01
          amid_words,open,swiss,made with Swiss Manager,true,240,2024-01-08,2024-01-01
          of_another,open,swiss,VegaTeam,true,240,2024-01-08,2024-01-01
          part_of_a_word,open,swiss,WinSwissPro,true,240,2024-01-08,2024-01-01
      - input: source('period', 'ratings')
        rows: []
      - input: ref('game_sides')
        rows: []
    expect:
      format: csv
      rows: |
        tournament_id,reason
        other_name,
        amid_words,
        of_another,software_not_recognised
        part_of_a_word,software_not_recognised
