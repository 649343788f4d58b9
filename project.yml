title: spacy-unitsum
description: >-
  Trains, scores and packages the summarizer. `demo` runs every step on small samples. `all` is the
  recipe of the shipped weights: run `spacy project assets` first, or set `data`.

vars:
  # The corpora, in subfolders cnndm/, sentences/ and trees/.
  data: assets/downloads
  # The splits of cnndm/ to train on. Those that it lacks are passed over.
  splits: train,cased-train,cased-tokenized-train
  # The splits on which the length of a summary is fitted.
  length_splits: validation,cased-validation
  # The large pipeline wants cased text. With the published corpus, name test.
  large_test: cased-test
  # For `evaluate-genres`: JSON Lines with `article` and `highlights`.
  genres: assets/demo/cnndm/test.jsonl
  # A GPU's number, or -1 for the CPU.
  gpu_id: -1
  # What `evaluate` scores, and with how many processes.
  pipeline: spacy_unitsum
  scheme: safe
  processes: 2
  version: 0.3.0
  # For `fine-tune`: a JSON Lines, CSV or Parquet file, and optionally another to score on.
  pairs: assets/demo/cnndm/train.jsonl
  held_out: none
  text_field: text,article
  summary_field: summary,highlights
  epochs: 3
  # For `train-own-parser`: a file or a folder of bracketed trees each.
  parser_train: assets/demo/trees/demo/town.mrg
  parser_dev: assets/demo/trees/demo/harbour.mrg
  # For the splitters' commands.
  ud_release: r2.16
  spacy_model: en_core_web_sm
  senter_lang: en
  senter_method: default
  senter_train: assets/sentences-train.txt
  senter_dev: assets/sentences-dev.txt

directories: [corpus, metrics, packages, training]

workflows:
  all:
    - convert-sentences
    - train-senter-en
    - convert-trees
    - train-parser
    - label
    - train-extractor
    - label-large
    - train-large
    - teach-extractor
    - assemble
    - evaluate-trained
    - package
  demo:
    - demo-senter
    - demo-convert
    - demo-parser
    - demo-label
    - demo-extractor
    - demo-evaluate
    - demo-package
  paper:
    - label-paper
    - train-paper
    - evaluate-paper
  large:
    - label-large
    - train-large
    - ship-large
    - evaluate-large
  senters:
    - convert-sentences
    - train-senter-en
    - train-senter-pt
    - train-senter-paper
    - export-senters
  senter-paper:
    - unpack-sentence-tests
    - evaluate-senter-paper
  senter-peers:
    - unpack-sentence-tests
    - evaluate-senter-peers

commands:
  # The summarizer

  - name: convert-trees
    help: Clean and split the treebanks
    script:
      - python scripts/convert_trees.py '${vars.data}/trees' assets/treebank-splits.tsv
        corpus/trees
    deps:
      - scripts/convert_trees.py
      - assets/treebank-splits.tsv
      - ${vars.data}/trees
    outputs:
      - corpus/trees

  - name: train-parser
    help: Train the benepar model in three rounds and average them, or resume
    script:
      - >-
        python scripts/train_parser.py configs/parser.cfg training/parser-first
        --train corpus/trees/masc-train.ptb --train corpus/trees/gum_silver-train.ptb
        --train corpus/trees/craft-train.ptb=0.08 --dev corpus/trees/masc-dev.ptb
        --training.clause_weight 0 --gpu-id ${vars.gpu_id}
      - >-
        python scripts/train_parser.py configs/parser.cfg training/parser-second
        --train corpus/trees/masc-train.ptb --train corpus/trees/gum_silver-train.ptb=0.6
        --train corpus/trees/craft-train.ptb=0.05 --dev corpus/trees/masc-dev.ptb
        --training.start training/parser-first/model-best --training.epochs 5 --training.seed 1
        --training.masking 0.06 --training.encoder_rate 0.00025 --training.head_rate 0.0012
        --gpu-id ${vars.gpu_id}
      - >-
        python scripts/average_parsers.py training/parser-first/model-best
        training/parser-second/model-best training/parser-mean
      - >-
        python scripts/train_parser.py configs/parser.cfg training/parser-third
        --train corpus/trees/masc-train.ptb=0.45 --dev corpus/trees/masc-dev.ptb
        --training.start training/parser-mean --training.epochs 1 --training.seed 2
        --training.masking 0.06 --training.encoder_rate 0.00004 --training.head_rate 0.0003
        --gpu-id ${vars.gpu_id}
      - >-
        python scripts/average_parsers.py training/parser-first/model-best
        training/parser-second/model-best training/parser-third/model-best training/parser/model-best
    deps:
      - scripts/train_parser.py
      - scripts/average_parsers.py
      - configs/parser.cfg
      - corpus/trees
    outputs:
      - training/parser/model-best

  - name: label
    help: Split, parse and label the extractor's stories, or resume
    script:
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' ${vars.splits}
        corpus/stories/first/1-sentences --senter training/senter/en_default/model-last
        --schemes sentence --orders 1,2 --count 14800 --max-words 850
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' ${vars.splits}
        corpus/stories/first/2-clauses --senter training/senter/en_default/model-last
        --parser training/parser/model-best --schemes paper,safe,safe,safe --orders
        1,2 --skip 30000 --count 1200 --max-words 850 --gpu-id ${vars.gpu_id}
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' ${vars.splits} corpus/stories/second
        --senter training/senter/en_default/model-last --schemes sentence --orders 1,2
        --without corpus/stories/first --count 28316 --first-words 400
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' validation corpus/stories/dev
        --senter training/senter/en_default/model-last --schemes sentence --orders 1,2
        --count 600
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' ${vars.length_splits}
        corpus/stories/lengths --senter training/senter/en_default/model-last
        --parser training/parser/model-best --count 2000 --gpu-id ${vars.gpu_id}
    deps:
      - scripts/label_stories.py
      - ${vars.data}/cnndm
      - training/senter/en_default/model-last
      - training/parser/model-best
    outputs:
      - corpus/stories

  - name: train-extractor
    help: Train the extractor in two rounds, or resume
    script:
      - >-
        python scripts/train_extractor.py configs/extractor.cfg training/extractor-first --gpu-id
        ${vars.gpu_id}
      - >-
        python scripts/train_extractor.py configs/extractor.cfg training/extractor-second
        --paths.train corpus/stories/second
        --paths.weights training/extractor-first/model-last/unitsum_extractor --run.steps 3541
        --run.batch_size 8 --training.eval_frequency 1180 --gpu-id ${vars.gpu_id}
    deps:
      - scripts/train_extractor.py
      - configs/extractor.cfg
      - corpus/stories
    outputs:
      - training/extractor-second/model-last

  - name: teach-extractor
    help: Train the extractor on the large model's chances in a third round, or resume
    script:
      - >-
        python scripts/teach.py training/large/model-last corpus/large/train corpus/taught
        --cache corpus/large-vectors --gpu-id ${vars.gpu_id}
      - >-
        python scripts/train_extractor.py configs/extractor.cfg training/extractor
        --paths.train corpus/taught
        --paths.weights training/extractor-second/model-last/unitsum_extractor --run.steps 2501
        --training.eval_frequency 1250 --gpu-id ${vars.gpu_id}
    deps:
      - scripts/teach.py
      - scripts/train_extractor.py
      - configs/extractor.cfg
      - corpus/large
      - training/large/model-last
      - training/extractor-second/model-last
    outputs:
      - training/extractor/model-last

  - name: assemble
    help: Join the trained components into one int8 pipeline
    script:
      - >-
        python scripts/assemble.py training/senter/en_default/model-last training/parser/model-best
        training/extractor/model-last configs/extractor.cfg training/pipeline
        --lengths corpus/stories/lengths
    deps:
      - scripts/assemble.py
      - configs/extractor.cfg
      - training/senter/en_default/model-last
      - training/parser/model-best
      - training/extractor/model-last
    outputs:
      - training/pipeline

  - name: evaluate-trained
    help: Score the assembled pipeline's summaries beside LEAD-3
    script:
      - >-
        python scripts/evaluate_summaries.py training/pipeline '${vars.data}/cnndm'
        test,cased-test metrics/trained.json --processes ${vars.processes} --gpu-id
        ${vars.gpu_id}
    deps:
      - scripts/evaluate_summaries.py
      - training/pipeline
      - ${vars.data}/cnndm
    outputs:
      - metrics/trained.json

  - name: package
    help: Build a wheel of the assembled pipeline
    script:
      - >-
        python -m spacy package training/pipeline packages --version ${vars.version}
        --build wheel --force
    deps:
      - training/pipeline
    outputs:
      - packages/en_unitsum-${vars.version}

  - name: ship
    help: Put the trained summarizer in the place of the one in spacy_unitsum/pipelines
    script:
      - >-
        python scripts/assemble.py training/senter/en_default/model-last training/parser/model-best
        training/extractor/model-last configs/extractor.cfg spacy_unitsum/pipelines/en
        --lengths corpus/stories/lengths
    deps:
      - scripts/assemble.py
      - configs/extractor.cfg
      - training/senter/en_default/model-last
      - training/parser/model-best
      - training/extractor/model-last
    outputs:
      - spacy_unitsum/pipelines/en

  - name: evaluate
    help: Score the summaries of `pipeline`, by default the shipped one, beside LEAD-3
    script:
      - >-
        python scripts/evaluate_summaries.py '${vars.pipeline}' '${vars.data}/cnndm'
        test,cased-test metrics/summaries.json --scheme ${vars.scheme} --processes ${vars.processes}
        --gpu-id ${vars.gpu_id}
    deps:
      - scripts/evaluate_summaries.py
      - ${vars.data}/cnndm
    outputs:
      - metrics/summaries.json
    no_skip: true

  - name: evaluate-parser
    help: Score the parser of `pipeline` on MASC's test trees
    script:
      - >-
        python scripts/evaluate_parser.py '${vars.pipeline}' corpus/trees/masc-test.ptb
        metrics/parser.json
    deps:
      - scripts/evaluate_parser.py
      - corpus/trees/masc-test.ptb
    outputs:
      - metrics/parser.json
    no_skip: true

  - name: evaluate-oracles
    help: Rebuild Tables 1 and 2 of Zhou et al. (2020) on the test stories
    script:
      - >-
        python scripts/evaluate_oracles.py '${vars.pipeline}' '${vars.data}/cnndm' test
        metrics/oracles.json
    deps:
      - scripts/evaluate_oracles.py
      - ${vars.data}/cnndm
    outputs:
      - metrics/oracles.json
    no_skip: true

  - name: evaluate-joined
    help: Score long summaries and queries on stories joined into one text
    script:
      - >-
        python scripts/evaluate_joined.py '${vars.pipeline}' '${vars.data}/cnndm' cased-test,test
        metrics/joined.json
    deps:
      - scripts/evaluate_joined.py
      - ${vars.data}/cnndm
    outputs:
      - metrics/joined.json
    no_skip: true

  - name: evaluate-genres
    help: Score summaries at their references' lengths, beside sumy and pytextrank
    script:
      - python scripts/evaluate_genres.py '${vars.pipeline}' '${vars.genres}' metrics/genres.json
    deps:
      - scripts/evaluate_genres.py
    outputs:
      - metrics/genres.json
    no_skip: true

  - name: benchmark
    help: Time the shipped pipeline beside its peers (docs/speed.md says what to install)
    script:
      - >-
        python scripts/benchmark.py peers '${vars.data}/cnndm' cased-test,test
        metrics/benchmark.json docs/quality-speed.png
    deps:
      - scripts/benchmark.py
      - ${vars.data}/cnndm
    outputs:
      - metrics/benchmark.json
    no_skip: true

  - name: benchmark-limits
    help: Measure loading, long documents, long streams, the command and the large model
    script:
      - >-
        python scripts/benchmark.py limits '${vars.data}/cnndm' cased-test,cased-validation,test
        metrics/limits.json
    deps:
      - scripts/benchmark.py
      - ${vars.data}/cnndm
    outputs:
      - metrics/limits.json
    no_skip: true

  - name: fine-tune
    help: Train the shipped pipeline further on `pairs`, and print ROUGE before and after
    script:
      - >-
        python scripts/fine_tune.py '${vars.pairs}' configs/extractor.cfg training/own
        --held-out '${vars.held_out}' --text-field '${vars.text_field}'
        --summary-field '${vars.summary_field}' --epochs ${vars.epochs} --gpu-id ${vars.gpu_id}
    deps:
      - scripts/fine_tune.py
      - configs/extractor.cfg
    outputs:
      - training/own/pipeline
    no_skip: true

  - name: train-own-parser
    help: Train a benepar model on parser_train, or resume
    script:
      - >-
        python scripts/train_parser.py configs/parser.cfg training/own-parser --train
        '${vars.parser_train}' --dev '${vars.parser_dev}' --gpu-id ${vars.gpu_id}
    deps:
      - scripts/train_parser.py
      - configs/parser.cfg
    outputs:
      - training/own-parser/model-best
    no_skip: true

  # The large pipeline

  - name: label-large
    help: Label stories with their case restored, or resume
    script:
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' ${vars.splits} corpus/large/train
        --schemes sentence,safe,sentence,paper,sentence,safe --orders 1,2 --count 10000
        --max-words 800 --restore-case --gpu-id ${vars.gpu_id}
      - >-
        python scripts/label_stories.py '${vars.data}/cnndm' ${vars.length_splits} corpus/large/dev
        --orders 1,2 --count 800 --restore-case --gpu-id ${vars.gpu_id}
    deps:
      - scripts/label_stories.py
      - ${vars.data}/cnndm
    outputs:
      - corpus/large

  - name: train-large
    help: Train a head on the encoder of facebook/bart-large-cnn, or resume
    script:
      - >-
        python scripts/train_extractor.py configs/extractor_large.cfg training/large --gpu-id
        ${vars.gpu_id}
    deps:
      - scripts/train_extractor.py
      - configs/extractor_large.cfg
      - corpus/large
    outputs:
      - training/large/model-last

  - name: ship-large
    help: Put that head in the place of the one in spacy_unitsum/pipelines
    script:
      - >-
        python scripts/assemble.py spacy_unitsum/pipelines/en
        spacy_unitsum/pipelines/en/unitsum_units training/large/model-last
        configs/extractor_large.cfg spacy_unitsum/pipelines/large --alone
        --lengths corpus/large/dev
    deps:
      - scripts/assemble.py
      - training/large/model-last
    outputs:
      - spacy_unitsum/pipelines/large

  - name: evaluate-large
    help: Score the large pipeline's summaries beside LEAD-3
    script:
      - >-
        python scripts/evaluate_summaries.py large '${vars.data}/cnndm' ${vars.large_test}
        metrics/large.json --gpu-id ${vars.gpu_id}
    deps:
      - scripts/evaluate_summaries.py
      - ${vars.data}/cnndm
    outputs:
      - metrics/large.json
    no_skip: true

  # Zhou et al. (2020)

  - name: label-paper
    help: Label stories with the paper's units, with sentences, and its ROUGE-2 oracle, or resume
    script:
      - python scripts/paper.py --gpu-id ${vars.gpu_id} label '${vars.data}/cnndm' corpus/paper
    deps:
      - scripts/paper.py
      - ${vars.data}/cnndm
    outputs:
      - corpus/paper

  - name: train-paper
    help: Train SSE and BERT-SENT, as published on a GPU and on MiniLM on a CPU, or resume
    script:
      - python scripts/paper.py --gpu-id ${vars.gpu_id} train configs corpus/paper training/paper
    deps:
      - scripts/paper.py
      - configs/sse.cfg
      - configs/bert_sent.cfg
      - corpus/paper
    outputs:
      - training/paper

  - name: evaluate-paper
    help: Rebuild Tables 3 and 6, and write the sheet to rate for Table 4 (needs sumy)
    script:
      - >-
        python scripts/paper.py --gpu-id ${vars.gpu_id} evaluate '${vars.data}/cnndm'
        training/paper metrics/paper.json
      - >-
        python scripts/paper.py --gpu-id ${vars.gpu_id} sheet '${vars.data}/cnndm'
        training/paper metrics/sheet.txt
    deps:
      - scripts/paper.py
      - ${vars.data}/cnndm
      - training/paper
    outputs:
      - metrics/paper.json
      - metrics/sheet.txt

  # The sentence splitters

  - name: convert-sentences
    help: Convert the treebanks, without GUM's non-commercial genres, and label news
      by rule
    script:
      - >-
        python scripts/label_news_sentences.py ${vars.data}/cnndm corpus/sentences/en-news.txt
        --stories 300
      - >-
        python scripts/convert_sentences.py en corpus/sentences/en-train.spacy ${vars.data}/sentences/en_ewt-train.conllu
        ${vars.data}/sentences/en_gum-train.conllu corpus/sentences/en-news.txt --exclude
        'GUM_(essay|fiction|letter|podcast|whow)_'
      - >-
        python scripts/convert_sentences.py en corpus/sentences/en-dev.spacy ${vars.data}/sentences/en_ewt-dev.conllu
        ${vars.data}/sentences/en_gum-dev.conllu
      - >-
        python scripts/convert_sentences.py pt corpus/sentences/pt-train.spacy ${vars.data}/sentences/pt_bosque-train.conllu
        ${vars.data}/sentences/pt_gsd-train.conllu
      - >-
        python scripts/convert_sentences.py pt corpus/sentences/pt-dev.spacy ${vars.data}/sentences/pt_bosque-dev.conllu
        ${vars.data}/sentences/pt_gsd-dev.conllu
    deps:
      - scripts/label_news_sentences.py
      - scripts/convert_sentences.py
      - ${vars.data}/sentences
    outputs:
      - corpus/sentences/en-train.spacy
      - corpus/sentences/en-dev.spacy
      - corpus/sentences/pt-train.spacy
      - corpus/sentences/pt-dev.spacy

  - name: train-senter-en
    help: Train the default English splitter
    script:
      - >-
        python -m spacy train configs/senter_default.cfg --output training/senter/en_default
        --nlp.lang en --paths.train corpus/sentences/en-train.spacy --paths.dev corpus/sentences/en-dev.spacy
    deps:
      - configs/senter_default.cfg
      - corpus/sentences/en-train.spacy
      - corpus/sentences/en-dev.spacy
    outputs:
      - training/senter/en_default/model-last

  - name: train-senter-pt
    help: Train the default Portuguese splitter, which meets more headlines without
      a stop
    script:
      - >-
        python -m spacy train configs/senter_default.cfg --output training/senter/pt_default
        --nlp.lang pt --paths.train corpus/sentences/pt-train.spacy --paths.dev corpus/sentences/pt-dev.spacy
        --components.unitsum_senter.model.word_pairs true --components.unitsum_senter.model.trust
        2.0 --components.unitsum_senter.model.pause_caution=-0.5 --components.unitsum_senter.model.width
        32 --components.unitsum_senter.model.hidden_width 128 --corpora.train.rates.unstopped
        0.2 --training.optimizer.learn_rate.initial_rate 0.005 --training.max_steps
        340 --training.eval_frequency 170
    deps:
      - configs/senter_default.cfg
      - corpus/sentences/pt-train.spacy
      - corpus/sentences/pt-dev.spacy
    outputs:
      - training/senter/pt_default/model-last

  - name: train-senter-paper
    help: Build the four systems of Silla and Kaestner for both languages
    script:
      - >-
        python -m spacy assemble configs/senter_period.cfg training/senter/en_period/model-last
        --nlp.lang en
      - >-
        python -m spacy assemble configs/senter_regex.cfg training/senter/en_regex/model-last
        --nlp.lang en
      - >-
        python -m spacy train configs/senter_mxterminator.cfg --output training/senter/en_mxterminator
        --nlp.lang en --paths.train corpus/sentences/en-train.spacy --paths.dev corpus/sentences/en-dev.spacy
      - >-
        python -m spacy train configs/senter_satz.cfg --output training/senter/en_satz
        --nlp.lang en --paths.train corpus/sentences/en-train.spacy --paths.dev corpus/sentences/en-dev.spacy
      - >-
        python -m spacy assemble configs/senter_period.cfg training/senter/pt_period/model-last
        --nlp.lang pt
      - >-
        python -m spacy assemble configs/senter_regex.cfg training/senter/pt_regex/model-last
        --nlp.lang pt
      - >-
        python -m spacy train configs/senter_mxterminator.cfg --output training/senter/pt_mxterminator
        --nlp.lang pt --paths.train corpus/sentences/pt-train.spacy --paths.dev corpus/sentences/pt-dev.spacy
      - >-
        python -m spacy train configs/senter_satz.cfg --output training/senter/pt_satz
        --nlp.lang pt --paths.train corpus/sentences/pt-train.spacy --paths.dev corpus/sentences/pt-dev.spacy
    deps:
      - configs/senter_period.cfg
      - configs/senter_regex.cfg
      - configs/senter_mxterminator.cfg
      - configs/senter_satz.cfg
      - corpus/sentences/en-train.spacy
      - corpus/sentences/en-dev.spacy
      - corpus/sentences/pt-train.spacy
      - corpus/sentences/pt-dev.spacy
    outputs:
      - training/senter/en_period/model-last
      - training/senter/en_regex/model-last
      - training/senter/en_mxterminator/model-last
      - training/senter/en_satz/model-last
      - training/senter/pt_period/model-last
      - training/senter/pt_regex/model-last
      - training/senter/pt_mxterminator/model-last
      - training/senter/pt_satz/model-last

  - name: export-senters
    help: Copy the splitters into the package, but for the English default, which `ship`
      copies
    script:
      - >-
        python scripts/export_senter.py training/senter spacy_unitsum/pipelines en_period
        en_regex en_mxterminator en_satz pt_period pt_regex pt_mxterminator pt_satz
        pt_default
    deps:
      - scripts/export_senter.py
      - training/senter/en_period/model-last
      - training/senter/en_regex/model-last
      - training/senter/en_mxterminator/model-last
      - training/senter/en_satz/model-last
      - training/senter/pt_period/model-last
      - training/senter/pt_regex/model-last
      - training/senter/pt_mxterminator/model-last
      - training/senter/pt_satz/model-last
      - training/senter/pt_default/model-last
    outputs:
      - spacy_unitsum/pipelines/en_period
      - spacy_unitsum/pipelines/en_regex
      - spacy_unitsum/pipelines/en_mxterminator
      - spacy_unitsum/pipelines/en_satz
      - spacy_unitsum/pipelines/pt_period
      - spacy_unitsum/pipelines/pt_regex
      - spacy_unitsum/pipelines/pt_mxterminator
      - spacy_unitsum/pipelines/pt_satz
      - spacy_unitsum/pipelines/pt_default

  - name: unpack-sentence-tests
    help: Unpack Mac-Morpho, the Golden Rules and Punkt's models
    script:
      - python scripts/evaluate_sentences.py unpack ${vars.data}/sentences corpus/sentences/unpacked
    deps:
      - scripts/evaluate_sentences.py
      - ${vars.data}/sentences
    outputs:
      - corpus/sentences/unpacked

  - name: evaluate-senter-paper
    help: Reproduce Tables 2 to 4 of Silla and Kaestner
    script:
      - >-
        python scripts/evaluate_sentences.py paper ${vars.data}/sentences corpus/sentences/unpacked
        metrics/senter_paper.json
    deps:
      - scripts/evaluate_sentences.py
      - corpus/sentences/unpacked
      - spacy_unitsum/pipelines
    outputs:
      - metrics/senter_paper.json

  - name: evaluate-senter-peers
    help: >-
      Score and time the default splitter beside its peers (needs blingfire, pysbd and
      en_core_web_sm)
    script:
      - >-
        python scripts/evaluate_sentences.py peers ${vars.data}/sentences corpus/sentences/unpacked
        metrics/senter_peers.json --spacy-model ${vars.spacy_model}
    deps:
      - scripts/evaluate_sentences.py
      - corpus/sentences/unpacked
      - spacy_unitsum/pipelines
    outputs:
      - metrics/senter_peers.json

  - name: train-own-senter
    help: >-
      Train senter_method (default, mxterminator or satz) on senter_train: CoNLL-U,
      or a sentence a line
    script:
      - >-
        python scripts/convert_sentences.py ${vars.senter_lang} corpus/sentences/own-train.spacy
        '${vars.senter_train}'
      - >-
        python scripts/convert_sentences.py ${vars.senter_lang} corpus/sentences/own-dev.spacy
        '${vars.senter_dev}'
      - >-
        python -m spacy train configs/senter_${vars.senter_method}.cfg --output training/senter/own
        --nlp.lang ${vars.senter_lang} --paths.train corpus/sentences/own-train.spacy
        --paths.dev corpus/sentences/own-dev.spacy
    deps:
      - scripts/convert_sentences.py
      - configs/senter_${vars.senter_method}.cfg
    outputs:
      - training/senter/own/model-last
    no_skip: true

  # The demo

  - name: demo-senter
    help: Train a splitter on the model-written samples
    script:
      - >-
        python scripts/convert_sentences.py en corpus/sentences/demo-train.spacy assets/sentences-train.txt
      - >-
        python scripts/convert_sentences.py en corpus/sentences/demo-dev.spacy assets/sentences-dev.txt
      - >-
        python -m spacy train configs/senter_default.cfg --output training/senter/demo
        --nlp.lang en --paths.train corpus/sentences/demo-train.spacy --paths.dev corpus/sentences/demo-dev.spacy
        --training.max_steps 150 --training.eval_frequency 75 --components.unitsum_senter.model.rows
        4096
    deps:
      - scripts/convert_sentences.py
      - configs/senter_default.cfg
      - assets/sentences-train.txt
      - assets/sentences-dev.txt
    outputs:
      - training/senter/demo/model-last

  - name: demo-convert
    help: Convert the sample trees, and take an encoder from the shipped pipeline
    script:
      - >-
        python scripts/convert_trees.py assets/demo/trees assets/demo/treebank-splits.tsv
        corpus/demo/trees
      - python scripts/export_encoder.py spacy_unitsum training/demo/encoder
    deps:
      - scripts/convert_trees.py
      - scripts/export_encoder.py
      - assets/demo
    outputs:
      - corpus/demo/trees
      - training/demo/encoder

  - name: demo-parser
    help: Train a parser on the sample trees
    script:
      - >-
        python scripts/train_parser.py configs/parser.cfg training/demo/parser --train
        corpus/demo/trees/demo-train.ptb --dev corpus/demo/trees/demo-dev.ptb --training.encoder
        training/demo/encoder --training.batch_trees 2 --training.epochs 6 --gpu-id
        ${vars.gpu_id}
    deps:
      - scripts/train_parser.py
      - configs/parser.cfg
      - corpus/demo/trees
      - training/demo/encoder
    outputs:
      - training/demo/parser/model-best

  - name: demo-label
    help: Split, parse and label the sample stories
    script:
      - >-
        python scripts/label_stories.py assets/demo/cnndm train corpus/demo/stories/train
        --senter training/senter/demo/model-last --parser training/demo/parser/model-best
      - >-
        python scripts/label_stories.py assets/demo/cnndm validation corpus/demo/stories/dev
        --senter training/senter/demo/model-last --parser training/demo/parser/model-best
    deps:
      - scripts/label_stories.py
      - assets/demo
      - training/senter/demo/model-last
      - training/demo/parser/model-best
    outputs:
      - corpus/demo/stories

  - name: demo-extractor
    help: Train an extractor on the sample stories
    script:
      - >-
        python scripts/train_extractor.py configs/extractor.cfg training/demo/extractor
        --paths.train corpus/demo/stories/train --paths.dev corpus/demo/stories/dev
        --components.unitsum_extractor.model.encoder.name training/demo/encoder --run.steps
        21 --training.eval_frequency 10 --training.optimizer.learn_rate.warmup_steps
        3 --gpu-id ${vars.gpu_id}
    deps:
      - scripts/train_extractor.py
      - configs/extractor.cfg
      - corpus/demo/stories
      - training/demo/encoder
    outputs:
      - training/demo/extractor/model-last

  - name: demo-evaluate
    help: Assemble the demo's pipeline and score it
    script:
      - >-
        python scripts/assemble.py training/senter/demo/model-last training/demo/parser/model-best
        training/demo/extractor/model-last configs/extractor.cfg training/demo/pipeline
      - >-
        python scripts/evaluate_summaries.py training/demo/pipeline assets/demo/cnndm
        test metrics/demo.json
    deps:
      - scripts/assemble.py
      - scripts/evaluate_summaries.py
      - training/senter/demo/model-last
      - training/demo/parser/model-best
      - training/demo/extractor/model-last
    outputs:
      - training/demo/pipeline
      - metrics/demo.json

  - name: demo-package
    help: Build a wheel of the demo's pipeline
    script:
      - >-
        python -m spacy package training/demo/pipeline packages --name unitsum_demo
        --version ${vars.version} --build wheel --force
    deps:
      - training/demo/pipeline
    outputs:
      - packages/en_unitsum_demo-${vars.version}

assets:
  - dest: assets/downloads/cnndm/train-00000-of-00003.parquet
    url: https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0/train-00000-of-00003.parquet
    description: CNN/Daily Mail 3.0.0, train
  - dest: assets/downloads/cnndm/train-00001-of-00003.parquet
    url: https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0/train-00001-of-00003.parquet
    description: CNN/Daily Mail 3.0.0, train
  - dest: assets/downloads/cnndm/train-00002-of-00003.parquet
    url: https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0/train-00002-of-00003.parquet
    description: CNN/Daily Mail 3.0.0, train
  - dest: assets/downloads/cnndm/validation-00000-of-00001.parquet
    url: https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0/validation-00000-of-00001.parquet
    description: CNN/Daily Mail 3.0.0, validation
  - dest: assets/downloads/cnndm/test-00000-of-00001.parquet
    url: https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0/test-00000-of-00001.parquet
    description: CNN/Daily Mail 3.0.0, test
  - dest: assets/downloads/trees/masc
    git:
      repo: https://github.com/oanc/masc
      branch: import/raw
      path: ''
    description: MASC's Penn Treebank annotation
  - dest: assets/downloads/trees/gum_silver
    git:
      repo: https://github.com/amir-zeldes/gum
      branch: master
      path: const
    description: GUM's parser-made trees
  - dest: assets/downloads/trees/craft
    git:
      repo: https://github.com/UCDenver-ccp/CRAFT
      branch: master
      path: structural-annotation/treebank/penn
    description: CRAFT's treebank
  - dest: assets/downloads/sentences/en_ewt-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/${vars.ud_release}/en_ewt-ud-train.conllu
    description: UD English-EWT, train
  - dest: assets/downloads/sentences/en_ewt-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/${vars.ud_release}/en_ewt-ud-dev.conllu
    description: UD English-EWT, dev
  - dest: assets/downloads/sentences/en_ewt-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/${vars.ud_release}/en_ewt-ud-test.conllu
    description: UD English-EWT, test
  - dest: assets/downloads/sentences/en_gum-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/${vars.ud_release}/en_gum-ud-train.conllu
    description: UD English-GUM, train
  - dest: assets/downloads/sentences/en_gum-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/${vars.ud_release}/en_gum-ud-dev.conllu
    description: UD English-GUM, dev
  - dest: assets/downloads/sentences/en_gum-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-GUM/${vars.ud_release}/en_gum-ud-test.conllu
    description: UD English-GUM, test
  - dest: assets/downloads/sentences/pt_bosque-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/${vars.ud_release}/pt_bosque-ud-train.conllu
    description: UD Portuguese-Bosque, train
  - dest: assets/downloads/sentences/pt_bosque-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/${vars.ud_release}/pt_bosque-ud-dev.conllu
    description: UD Portuguese-Bosque, dev
  - dest: assets/downloads/sentences/pt_bosque-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/${vars.ud_release}/pt_bosque-ud-test.conllu
    description: UD Portuguese-Bosque, test
  - dest: assets/downloads/sentences/pt_gsd-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-GSD/${vars.ud_release}/pt_gsd-ud-train.conllu
    description: UD Portuguese-GSD, train
  - dest: assets/downloads/sentences/pt_gsd-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-GSD/${vars.ud_release}/pt_gsd-ud-dev.conllu
    description: UD Portuguese-GSD, dev
  - dest: assets/downloads/sentences/pt_gsd-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-GSD/${vars.ud_release}/pt_gsd-ud-test.conllu
    description: UD Portuguese-GSD, test
  - dest: assets/downloads/sentences/pt_petrogold-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-PetroGold/${vars.ud_release}/pt_petrogold-ud-test.conllu
    description: UD Portuguese-PetroGold, test
  - dest: assets/downloads/sentences/macmorpho-v3.tgz
    url: http://www.nilc.icmc.usp.br/macmorpho/macmorpho-v3.tgz
    description: Mac-Morpho v3 (CC BY 4.0), to measure
    extra: true
  - dest: assets/downloads/sentences/golden-rules-en.py
    url: https://raw.githubusercontent.com/nipunsadvilkar/pySBD/85d33fe913b24b5ef77f4f88efc6fbdefa9baca6/benchmarks/english_golden_rules.py
    description: The Golden Rules (MIT), to measure
    extra: true
  - dest: assets/downloads/sentences/punkt_tab.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/4f15a3d89eefe9748ec1c05be495d91289197155/packages/tokenizers/punkt_tab.zip
    description: Punkt's models, to run it as a peer
    extra: true
