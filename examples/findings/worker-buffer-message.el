;;; worker-buffer-message.el --- A message from another buffer is echoed -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l worker-buffer-message.el

(provide 'fzf-native)
(require 'fzfa)
(with-current-buffer (window-buffer (minibuffer-window))
  (setq-local fzfa--minibuffer-session 'session))
(defalias 'active-minibuffer-window #'minibuffer-window)
(defalias 'minibuffer-message (lambda (&rest _) (prin1 'cue)))
(defalias 'message (lambda (&rest _) (unless inhibit-message (prin1 'echo))))
(with-temp-buffer (fzfa--print "problem %d" 7))
;; prints: echo
;; should: cue
