;;; unasked-fetch.el --- A failed producer is not asked again -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l unasked-fetch.el

(provide 'fzf-native)
(require 'fzfa)
(defvar calls 0)
(defvar source (fzfa-make-source :candidates (lambda (_query _callback) (setq calls (1+ calls)) (error "Busy"))))
(dotimes (_ 2) (ignore-errors (fzfa--source-fetch source "a")))
(prin1 calls)
;; prints: 1
;; should: 2
